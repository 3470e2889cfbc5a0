// The gateway that the page and the command line run. MCP forbids passing a caller's token on, so the gateway checks
// that token itself, and shows `monsters` one of its own for the same account. The other servers know no caller and get
// no token, which they could otherwise use against `monsters`.
import { ACCOUNTS, gatewayTokenFor, verifyToken } from '../monsters/accounts.ts'
import type { Reach } from '../service.ts'
import { createGateway } from './server.ts'

export const gatewayBefore = (servers: string[]) => (_options: unknown, reach: Reach) =>
  createGateway({
    servers,
    verify: (token) => (ACCOUNTS.has(token) ? verifyToken(token) : undefined),
    connect: (server, caller) =>
      reach(server, caller && server === 'monsters' ? gatewayTokenFor(String(caller.extra?.sub)) : undefined),
  })
