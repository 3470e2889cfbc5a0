import { arrow, box, caption, figure } from '../figure.ts'

const copies = (centre: number, usable: number) =>
  ['A', 'B', 'C'].map((name, at) =>
    box(centre + (at - 1) * 52, 88, name, { width: 40, ...(at < usable ? { tone: 'accent' } : { dashed: true }) }),
  )
const [bound, free] = [box(82, 34, 'Client'), box(254, 34, 'Client')]
const [withSession, stateless] = [copies(82, 1), copies(254, 3)]

export default figure(
  122,
  bound,
  free,
  ...withSession,
  ...stateless,
  arrow(bound, withSession[0]!),
  ...stateless.map((copy) => arrow(free, copy)),
  caption(82, 8, '2025-11-25'),
  caption(254, 8, '2026-07-28'),
  caption(82, 114, 'only A knows the session'),
  caption(254, 114, 'any copy can answer'),
)
