import { arrow, box, figure } from '../figure.ts'

const servers = [box(44, 24, 'Wiki\ngetUser', { width: 82 }), box(44, 76, 'Helpdesk\ngetUser', { width: 82 })]
const host = box(138, 50, 'Host')
const names = ['wiki_getUser', 'helpdesk_getUser'].map((name, at) =>
  box(263, 24 + 52 * at, name, { width: 140, tone: 'accent' }),
)

export default figure(
  100,
  ...servers,
  host,
  ...names,
  ...servers.map((server) => arrow(server, host)),
  ...names.map((name) => arrow(host, name, undefined, { tone: 'accent' })),
)
