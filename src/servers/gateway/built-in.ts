// The gateway that the page and the command line run. MCP forbids passing a caller's token on, so the gateway checks
// that token itself, and shows `monsters` one of its own for the same account. No other server gets that one, or it could
// use it against `monsters`. `expeditions` gets a mere label, to keep each caller's idempotency keys apart.
import { ACCOUNTS, gatewayTokenFor, verifyToken } from '../monsters/accounts.ts'
import type { Reach } from '../service.ts'
import { createGateway } from './server.ts'

const TOKEN_AT: Record<string, (user: string) => string> = {
  monsters: gatewayTokenFor,
  expeditions: (user) => `caller-${user}`,
}

export const gatewayBefore = (servers: string[]) => (_options: unknown, reach: Reach) =>
  createGateway({
    servers,
    verify: (token) => (ACCOUNTS.has(token) ? verifyToken(token) : undefined),
    connect: (server, caller) => reach(server, caller && TOKEN_AT[server]?.(String(caller.extra?.sub))),
  })
