import type { McpServer } from '@modelcontextprotocol/server'
import type { Verifier } from './middleware/authenticate.ts'
import type { Observe } from './middleware/log-calls.ts'

/** A running server: it holds the state that its connections share, and opens an McpServer for each. */
export interface Service {
  /** The SDK wants an McpServer for each connection, and over HTTP one for each request. */
  open(session: { token?: string; observe: Observe }): McpServer
  /** Over HTTP, a token that this refuses gets a 401. Without it, tokens are ignored. */
  verify?: Verifier
  /** Returns a function that stops watching. */
  watchResources?(changed: () => void): () => void
  /** Empties what it remembers of earlier calls, such as rate limits and idempotency keys. */
  forget?(): void
}

export const VERSION = '1.0.0'
