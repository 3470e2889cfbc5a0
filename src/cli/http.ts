import { getRequestListener } from '@hono/node-server'
import type { Observe } from '../servers/middleware/log-calls.ts'
import type { Service } from '../servers/service.ts'
import { serveHttp } from '../servers/transports/http.ts'
import { listen } from './site.ts'
import { log } from './log.ts'
import { guardOrigins } from './origins.ts'
import { explainPortError } from './port.ts'

export async function serveOnPort(service: Service, observe: Observe, options: { port: number; origins: string[] }) {
  const mcp = serveHttp(service, observe)
  const route = (request: Request) =>
    /^\/mcp\/?$/.test(new URL(request.url).pathname)
      ? mcp.fetch(request)
      : new Response('The MCP endpoint is /mcp.', { status: 404 })

  const listener = getRequestListener(guardOrigins(options.origins, route), {
    overrideGlobalObjects: false,
    errorHandler(error) {
      log('error', { message: String(error) })
      return new Response('The request could not be handled.', { status: 400 })
    },
  })
  const site = await listen(listener, { port: options.port }).catch(explainPortError)
  return {
    address: `${site.url}mcp`,
    async close() {
      await mcp.close()
      await site.close()
    },
  }
}
