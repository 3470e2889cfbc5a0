import { arrow, box, caption, figure } from '../figure.ts'

const WALKED = 3
const host = box(168, 15, 'Host', { width: 320 })
const squares = [1, 2, 3, 4, 5, 6].map((number) =>
  box(54 * number - 21, 82, String(number), {
    width: 46,
    ...(number <= WALKED ? { tone: 'accent' } : { dashed: true }),
  }),
)
const next = squares[WALKED]!

export default figure(
  116,
  host,
  ...squares,
  ...squares.slice(0, WALKED).map((square, at) => arrow(square, { ...host, x: square.x }, `${at + 1}/6`)),
  arrow({ ...host, x: next.x }, next, 'cancel', { tone: 'danger' }),
  caption(87, 107, 'written, and kept'),
  caption(249, 107, 'never walked'),
)
