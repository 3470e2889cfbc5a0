import { arrow, box, caption, figure } from '../figure.ts'

const client = box(36, 104, 'Client')
const user = box(36, 22, 'You')
const issuer = box(248, 22, 'Authorization server')
const server = box(280, 104, 'MCP server', { tone: 'accent' })

export default figure(
  136,
  client,
  user,
  issuer,
  server,
  arrow(server, client, '1. 401', { tone: 'danger', shift: 5 }),
  arrow(client, user),
  arrow(user, issuer, '2. consent'),
  arrow(issuer, client),
  caption(120, 52, '3. token'),
  arrow(client, server, '4. call', { tone: 'ok', shift: 5 }),
)
