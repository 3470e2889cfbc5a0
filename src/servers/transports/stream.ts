import type { McpServer, Transport } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Service } from '../service.ts'
import { refuseCursors, sendLegacyCodes } from './spec.ts'

/**
 * Serves one client over a two-way stream, such as stdio. Despite its name, `serveStdio` takes
 * any transport, and unlike `server.connect` it speaks both revisions.
 */
export function serveStream(service: Service, session: Parameters<Service['open']>[0], transport: Transport) {
  let server: McpServer | undefined
  let legacy = false
  sendLegacyCodes(transport, () => legacy)
  const handle = serveStdio(
    ({ era }) => {
      legacy = era === 'legacy'
      return (server = refuseCursors(service.open(session)))
    },
    { transport },
  )
  const stopWatching = service.watchLists?.((list) => {
    // The client may have left.
    server?.server.notification({ method: `notifications/${list}/list_changed` }).catch(() => {})
  })
  return {
    async close() {
      stopWatching?.()
      await handle.close()
    },
  }
}
