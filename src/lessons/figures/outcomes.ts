import { box, chain, figure } from '../figure.ts'

const call = box(40, 62, 'tools/call', { width: 76 })
const outcomes = [
  box(168, 20, 'Success\nresult', { width: 116, height: 37, tone: 'ok' }),
  box(168, 62, 'Tool error\nresult, isError', { width: 116, height: 37, tone: 'danger' }),
  box(168, 104, 'Protocol error\nerror', { width: 116, height: 37, tone: 'danger' }),
]
const model = box(296, 41, 'Model\nreads it', { width: 76 })
const host = box(296, 104, 'Host\nmay hide it', { width: 76, height: 37 })

export default figure(
  124,
  call,
  model,
  host,
  ...outcomes,
  ...outcomes.flatMap((outcome, at) => chain([call, outcome, at < 2 ? model : host])),
)
