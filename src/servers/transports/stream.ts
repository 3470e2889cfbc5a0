import type { McpServer, Transport } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Service } from '../service.ts'

/**
 * Serves one client over a two-way stream: stdio unless given another transport. Despite its name, `serveStdio` takes
 * any transport, and unlike `server.connect` it speaks both revisions.
 */
export function serveStream(service: Service, session: Parameters<Service['open']>[0], transport?: Transport) {
  let server: McpServer | undefined
  const handle = serveStdio(() => (server = service.open(session)), { transport })
  const stopWatching = service.watchResources?.(() => server?.sendResourceListChanged())
  return {
    async close() {
      stopWatching?.()
      await handle.close()
    },
  }
}
