// Refuses what the caller's roles don't allow. On tools/list it leaves those tools out, so no model is tempted.
import { ProtocolError, ProtocolErrorCode, type ListToolsResult, type Server } from '@modelcontextprotocol/server'

type Middleware = Parameters<Server['use']>[1]

/**
 * `needs` gives the role for a tool's or prompt's name, or for a resource's URI. What it leaves out is open to all.
 * The caller's roles are its `authInfo.scopes`.
 */
export function authorize(needs: Record<string, string>): Middleware {
  const roles = new Map(Object.entries(needs))

  return async (request, ctx, next) => {
    const held = ctx.http?.authInfo?.scopes ?? []
    const allows = (name: string) => !roles.has(name) || held.includes(roles.get(name)!)

    if (request.method === 'tools/list') {
      const list = (await next(request, ctx)) as ListToolsResult
      return { ...list, tools: list.tools.filter(({ name }) => allows(name)) }
    }

    // The SDK looks a resource up by its normalised URI, so another spelling of it must need the same role.
    const uri = String(request.params?.uri)
    const name =
      request.method === 'resources/read' && URL.canParse(uri) ? new URL(uri).href : String(request.params?.name)
    if (allows(name)) return next(request, ctx)

    const error = { code: 'forbidden' }
    const text = `forbidden: ${name} needs the role ${roles.get(name)}. Ask the user to connect with a token that has it.`
    if (request.method !== 'tools/call') throw new ProtocolError(ProtocolErrorCode.InvalidRequest, text, error)
    return { isError: true, content: [{ type: 'text', text }], _meta: { 'mcp-playground/error': error } }
  }
}
