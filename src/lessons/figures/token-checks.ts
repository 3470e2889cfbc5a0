import { arrow, box, chain, figure } from '../figure.ts'

const checks = [
  box(50, 24, 'Genuine?\nsignature, exp', { tone: 'accent' }),
  box(172, 24, 'For me?\niss, aud', { tone: 'accent' }),
  box(282, 24, 'Allowed?\nscope', { tone: 'accent' }),
] as const
const unauthorized = box(110, 104, '401\nsign in again', { tone: 'danger' })
const forbidden = box(282, 104, '403\nask for more', { tone: 'danger' })

export default figure(
  128,
  ...checks,
  unauthorized,
  forbidden,
  ...chain([...checks]),
  arrow(checks[0], unauthorized, undefined, { tone: 'danger' }),
  arrow(checks[1], unauthorized, undefined, { tone: 'danger' }),
  arrow(checks[2], forbidden, undefined, { tone: 'danger' }),
)
