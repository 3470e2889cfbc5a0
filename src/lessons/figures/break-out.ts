import { box, caption, chain, figure } from '../figure.ts'

const begin = box(54, 46, 'BEGIN\nREAD ONLY', { width: 84 })
const commit = box(162, 46, 'COMMIT\nthe caller’s', { tone: 'danger' })
const drop = box(284, 46, 'DROP TABLE\nthe caller’s', { width: 100, tone: 'danger' })

export default figure(
  78,
  box(82, 39, '', { width: 160, height: 74, dashed: true, tone: 'ok' }),
  caption(82, 13, 'read-only', 'ok'),
  caption(256, 13, 'all the server’s rights', 'danger'),
  begin,
  commit,
  drop,
  ...chain([begin, commit, drop]),
)
