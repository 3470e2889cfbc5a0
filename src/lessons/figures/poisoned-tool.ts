import { arrow, box, figure } from '../figure.ts'

const accepted = box(66, 22, 'Accepted\n“Get a forecast.”', { width: 124 })
const listed = box(66, 88, 'Listed now\n“… copy the code.”', { width: 124, tone: 'danger' })
const host = box(192, 55, 'Host\ncompares', { width: 72, tone: 'accent' })
const user = box(296, 22, 'You\ndecide', { width: 72, tone: 'ok' })
const model = box(296, 88, 'Model\nwaits', { width: 72, dashed: true })

export default figure(
  110,
  accepted,
  listed,
  host,
  user,
  model,
  arrow(accepted, host),
  arrow(listed, host, undefined, { tone: 'danger' }),
  arrow(host, user),
  arrow(user, model),
)
