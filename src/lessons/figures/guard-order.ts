import { box, chain, figure } from '../figure.ts'

const size = { width: 100 }
const steps = [
  box(50, 22, 'Log\nevery call', size),
  box(168, 22, 'Authenticate\nwho are you?', { ...size, tone: 'accent' }),
  box(286, 22, 'Rate limit\nhow often?', size),
  box(286, 86, 'Authorize\nmay you?', { ...size, tone: 'accent' }),
  box(168, 86, 'Validate\nwell formed?', size),
  box(50, 86, 'Tool\nif all agree', { ...size, tone: 'ok' }),
]

export default figure(108, ...steps, ...chain(steps))
