import { box, caption, chain, figure } from '../figure.ts'

const rows = 'ABCDEFG'
  .split('')
  .map((name, at) => box(30 + 46 * at, 44, name, { width: 32, tone: name === 'C' ? 'accent' : undefined }))
const cursor = box(122, 104, 'nextCursor: C', { tone: 'accent' })
const request = box(270, 104, 'name > C')
const second = box(214, 34, '', { width: 132, height: 62, dashed: true })

export default figure(
  120,
  box(76, 34, '', { width: 132, height: 62, dashed: true }),
  second,
  caption(76, 16, 'page 1'),
  caption(214, 16, 'page 2'),
  ...rows,
  cursor,
  request,
  ...chain([rows[2]!, cursor, request, second], { tone: 'accent' }),
)
