// On stdio, a process has one caller, whose token is MCP_TOKEN. Over HTTP, each request has its own.
// This lets the same server.ts serve both.
import { AsyncLocalStorage } from 'node:async_hooks'
import type { AuthInfo } from '@modelcontextprotocol/server'
import { verifyDemoToken } from '../../../../servers/monsters/accounts.ts'

/** The verified caller of the HTTP request that is being answered. */
export const callers = new AsyncLocalStorage<AuthInfo>()

/** What MCP_TOKEN holds outside a request, as at the top of server.ts. `verifyToken` takes it for the current caller. */
const CURRENT_CALLER = 'the-current-caller'
let overHttp = false

export function readTokenFromRequests() {
  overHttp = true
  // It is not enumerable, so that no child process inherits a caller's token.
  const token = { get: () => callers.getStore()?.token ?? CURRENT_CALLER, enumerable: false }
  process.env = Object.defineProperty({ ...process.env }, 'MCP_TOKEN', token)
}

/** Takes the demo tokens on stdio. Over HTTP, it takes only the token that was verified for this request. */
export async function verifyToken(token: string): Promise<AuthInfo | undefined> {
  if (!overHttp) return verifyDemoToken(token)
  const caller = callers.getStore()
  if (!caller) throw new Error('Over HTTP, each request has its own caller. Call verifyToken in a guard or a tool.')
  return token === caller.token || token === CURRENT_CALLER ? caller : undefined
}
