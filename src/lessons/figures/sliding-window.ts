import { box, caption, figure, line } from '../figure.ts'

const call = (x: number, tone?: 'ok' | 'danger') =>
  box(x, 44, tone === 'danger' ? '✕' : '✓', { width: 24, height: 24, tone })

export default figure(
  84,
  box(206, 33, '', { width: 204, height: 62, dashed: true, tone: 'accent' }),
  caption(206, 15, 'the last minute: room for 3', 'accent'),
  line([2, 44], [334, 44]),
  call(26),
  call(70),
  call(134, 'ok'),
  call(190, 'ok'),
  call(232, 'ok'),
  call(308, 'danger'),
  caption(48, 76, 'expired'),
  caption(290, 76, 'now: refused', 'danger'),
)
