import { box, chain, figure } from '../figure.ts'

const shared = box(290, 50, 'One\nfunction', { height: 96, width: 80 })
const before = [
  box(50, 23, 'Old callers', { width: 96 }),
  box(174, 23, 'lookup\ndeprecated', { width: 104, dashed: true }),
]
const after = [box(50, 77, 'New callers', { width: 96 }), box(174, 77, 'getWeakness', { width: 104, tone: 'accent' })]

export default figure(
  100,
  shared,
  ...before,
  ...after,
  ...chain([...before, { ...shared, y: 23 }]),
  ...chain([...after, { ...shared, y: 77 }]),
)
