import type { McpServer } from '@modelcontextprotocol/server'
import type { Observe } from './guards/log-calls.ts'

/** A running server: what its connections share, and the way to open one more. */
export interface Service {
  /** The SDK wants an McpServer for each connection, and over HTTP one for each request. */
  open(session: { token?: string; observe: Observe }): McpServer
  /** Over HTTP, a token that this refuses gets a 401. Without it, tokens are ignored. */
  accepts?(token: string): boolean
  /** Returns the way to stop watching. */
  watchResources?(changed: () => void): () => void
  /** Empties what it remembers of earlier calls, such as rate limits and idempotency keys. */
  forget?(): void
}

export const VERSION = '1.0.0'
