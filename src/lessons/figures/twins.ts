import { arrow, box, figure } from '../figure.ts'

const calls = [box(26, 20, 'Call'), box(26, 62, 'Twin')]
const log = box(114, 41, 'Log\ntwo lines', { height: 76, tone: 'accent' })
const share = box(206, 41, 'Share', { height: 76, tone: 'accent' })
const server = box(301, 41, 'Server\none call')

export default figure(
  82,
  ...calls,
  log,
  share,
  server,
  ...calls.flatMap((call) => [
    arrow(call, { ...log, y: call.y }),
    arrow({ ...log, y: call.y }, { ...share, y: call.y }),
  ]),
  arrow(share, server),
)
