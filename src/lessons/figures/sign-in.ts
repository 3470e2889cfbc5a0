import { arrow, box, figure } from '../figure.ts'

const client = box(36, 104, 'Client')
const user = box(36, 22, 'You')
const issuer = box(252, 22, 'Authorization server')
const server = box(280, 104, 'MCP server', { tone: 'accent' })

export default figure(
  136,
  client,
  user,
  issuer,
  server,
  arrow(server, client, '1. 401', { tone: 'danger', shift: -6 }),
  arrow(client, user),
  arrow(user, issuer, '2. consent'),
  arrow(issuer, client, '3. token'),
  arrow(client, server, '4. call', { tone: 'ok', shift: -6 }),
)
