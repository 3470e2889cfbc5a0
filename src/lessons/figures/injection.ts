import { box, chain, figure } from '../figure.ts'

const danger = { width: 96, tone: 'danger' } as const
const path = [
  box(50, 22, 'Stranger\nplants orders', danger),
  box(168, 22, 'Database\nstores them', { width: 96 }),
  box(286, 22, 'Tool result\ncarries them', { width: 96 }),
  box(286, 86, 'Model\nmay obey', danger),
  box(168, 86, 'Guard\nrefuses', { width: 96, tone: 'ok' }),
]

export default figure(
  108,
  ...path,
  ...chain(path, { tone: 'danger' }),
  box(50, 86, 'Delete\nnever runs', { width: 96, dashed: true }),
)
