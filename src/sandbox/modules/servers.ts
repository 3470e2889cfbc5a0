import type { Transport } from '@modelcontextprotocol/client'
import type { CONNECTABLE } from '../importable.ts'

/**
 * A transport to one of the playground's servers, for one client: `await client.connect(transportTo('weather'))`.
 * Without a token, the caller is a guest. A downloaded project starts the server as a child process.
 */
export declare function transportTo(
  server: (typeof CONNECTABLE)[number] | (string & {}),
  options?: { token?: string },
): Transport
