import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'

export const tool = (name, more = {}) => ({ name, inputSchema: { type: 'object' }, ...more })
export const said = (text) => ({ content: [{ type: 'text', text }] })
export const event = (message) => `data: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`
export const stream = (response: ServerResponse) => response.writeHead(200, { 'Content-Type': 'text/event-stream' })

type Handler = (asked: { id; params; request: IncomingMessage; response: ServerResponse; send }) => object | void

/**
 * An MCP server on loopback that can break any rule. A handler is named by its method, its tool or `GET`. It returns a
 * result, or else writes the response itself.
 */
export async function mockServer(
  handlers: Record<string, Handler>,
  { revision = '2025-11-25', capabilities = { tools: {} } as object } = {},
) {
  const modern = revision === '2026-07-28'
  const sessions = new Set<string>()
  const methods: string[] = []

  const http = createServer(async (request, response) => {
    for (const name of ['Allow-Origin', 'Allow-Methods', 'Allow-Headers', 'Expose-Headers'])
      response.setHeader(`Access-Control-${name}`, '*')
    if (request.method === 'OPTIONS') return response.writeHead(204).end()
    const { id, method = request.method, params = {} } = JSON.parse((await text(request)) || '{}')
    methods.push(method)
    const send = (body, status = 200) =>
      void response
        .writeHead(status, { 'Content-Type': 'application/json' })
        .end(typeof body === 'string' ? body : JSON.stringify({ jsonrpc: '2.0', id, ...body }))
    const succeed = (result) =>
      send({ result: { ...(modern && { resultType: 'complete', ttlMs: 0, cacheScope: 'private' }), ...result } })

    if (modern && method === 'server/discover' && !handlers[method])
      return succeed({ supportedVersions: [revision], capabilities })
    const session = String(request.headers['mcp-session-id'] ?? '')
    if (!modern && method === 'initialize' && !session) {
      const started = `session-${methods.length}`
      sessions.add(started)
      response.setHeader('Mcp-Session-Id', started)
      return succeed({ protocolVersion: revision, capabilities, serverInfo: { name: 'mock', version: '1' } })
    }
    if (!modern && !sessions.has(session)) return response.writeHead(session ? 404 : 400).end()

    const handler = handlers[params.name] ?? handlers[method]
    const result = handler?.({ id, params, request, response, send })
    if (handler) return result && succeed(result)
    if (id === undefined) return response.writeHead(request.method === 'POST' ? 202 : 405).end()
    send({ error: { code: -32601, message: 'Method not found' } })
  })
  await once(http.listen(0, '127.0.0.1'), 'listening')

  const origin = `http://127.0.0.1:${(http.address() as any).port}`
  function close() {
    http.close()
    http.closeAllConnections()
  }
  return { origin, url: `${origin}/mcp`, methods, sessions, close }
}
