import type { McpServer, Transport } from '@modelcontextprotocol/server'
import type { Verifier } from './middleware/authenticate.ts'
import type { Observe } from './middleware/log-calls.ts'

/** A running server: it holds the state that its connections share, and opens an McpServer for each. */
export interface Service {
  /** The SDK wants an McpServer for each connection, and over HTTP one for each request. */
  open(session: { token?: string; observe: Observe }): McpServer
  /** Over HTTP, a token that this refuses gets a 401. Without it, tokens are ignored. */
  verify?: Verifier
  /** Returns a function that stops watching. */
  watchLists?(changed: (list: ListName) => void): () => void
  /** Empties what it remembers of earlier calls, such as rate limits and idempotency keys. */
  forget?(): void
}

export type ListName = 'tools' | 'resources' | 'prompts'

/** Opens a transport from a server's own client to a built-in server, as the caller that the token names. */
export type Reach = (server: string, token?: string) => Promise<Transport>

export const VERSION = '1.0.0'
