// Where the SDK's defaults differ from the specification. Every transport applies these, so no server has to.
import { ProtocolError, ProtocolErrorCode, type McpServer, type Transport } from '@modelcontextprotocol/server'

const { InvalidParams, InvalidRequest, ResourceNotFound } = ProtocolErrorCode
const LISTS = ['tools/list', 'prompts/list', 'resources/list', 'resources/templates/list']

/** The SDK ignores a list's cursor. Our lists fit on one page, so no cursor can have come from us. */
export function refuseCursors(mcp: McpServer) {
  for (const method of LISTS)
    mcp.server.use(method, async (request, context, next) => {
      const list = await next(request, context)
      if (request.params?.cursor === undefined) return list
      throw new ProtocolError(InvalidParams, 'This cursor is not valid. The list has one page: ask without a cursor.')
    })
  return mcp
}

/** An unknown resource is -32602 in 2026-07-28, but -32002 before it. The SDK sends -32602 in every revision. */
export function sendLegacyCodes(transport: Transport, isLegacy = () => true) {
  const send = transport.send.bind(transport)
  transport.send = (message, options) => {
    const notFound = 'error' in message && message.error.code === InvalidParams && 'uri' in Object(message.error.data)
    if (!notFound || !isLegacy()) return send(message, options)
    return send({ ...message, error: { ...message.error, code: ResourceNotFound } }, options)
  }
}

/**
 * The SDK refuses an HTTP request with `id: null`, which MCP's schema forbids, and with -32000 or -32001, which its own
 * clients use for a lost connection and a timeout.
 */
export async function conformRefusal(response: Response): Promise<Response> {
  if (response.ok || !response.headers.get('content-type')?.includes('application/json')) return response
  const { id, error } = (await response.json()) as { id: unknown; error: { code: number } }
  const code = [-32000, -32001].includes(error.code) ? InvalidRequest : error.code
  const { status, headers } = response
  return Response.json({ jsonrpc: '2.0', id: id ?? undefined, error: { ...error, code } }, { status, headers })
}
