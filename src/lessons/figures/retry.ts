import { arrow, box, chain, figure } from '../figure.ts'

const first = box(32, 22, 'Call\nkey 7', { width: 60 })
const retry = box(32, 76, 'Retry\nkey 7', { width: 60 })
const guard = box(206, 49, 'Guard\nhas it seen\nthis key?', { height: 96, tone: 'accent' })
const tool = box(304, 22, 'Tool\none row')

export default figure(
  100,
  first,
  retry,
  guard,
  tool,
  ...chain([first, { ...guard, y: first.y }, tool]),
  arrow(retry, { ...guard, y: retry.y }, undefined, { shift: 5 }),
  arrow({ ...guard, y: retry.y }, retry, 'same reply', { shift: 5, tone: 'ok' }),
)
