import { arrow, box, figure } from '../figure.ts'

const user = box(26, 58, 'User')
const host = box(104, 54, 'Host', { height: 104 })
const server = box(303, 54, 'Server', { height: 104, tone: 'accent' })
const at = (y: number) =>
  [
    { ...host, y },
    { ...server, y },
  ] as const

export default figure(
  108,
  user,
  host,
  server,
  arrow(...at(22), 'call'),
  arrow(at(42)[1], at(42)[0], 'question + ticket'),
  arrow({ ...host, y: user.y }, user, undefined, { shift: -5 }),
  arrow(user, { ...host, y: user.y }, undefined, { shift: -5 }),
  arrow(...at(94), 'call + answer + ticket', { tone: 'ok' }),
)
