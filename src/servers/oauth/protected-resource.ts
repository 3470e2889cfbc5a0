// Puts a server behind OAuth with the SDK's own helpers: its metadata, a 401 without a good token, and a 403 for a tool
// that needs a scope which the token lacks.
import {
  getOAuthProtectedResourceMetadataUrl,
  oauthMetadataResponse,
  requireBearerAuth,
  requireScopes,
  type McpHttpHandler,
  type RegisteredTool,
} from '@modelcontextprotocol/server'
import type { trustIssuer } from '../access-tokens.ts'
import { TOOL_ROLES } from '../monsters/server.ts'
import type { Guards } from '../trace.ts'

/** A client starts with the least that it needs, and asks for more when a tool demands it. */
const FIRST_SCOPES = ['viewer']

export function protect(mcp: McpHttpHandler, url: URL, issuer: Awaited<ReturnType<typeof trustIssuer>>) {
  const about = { oauthMetadata: issuer.metadata, resourceServerUrl: url, scopesSupported: FIRST_SCOPES }
  const check = requireBearerAuth({
    verifier: issuer.verifier,
    requiredScopes: FIRST_SCOPES,
    resourceMetadataUrl: getOAuthProtectedResourceMetadataUrl(url),
  })

  return async (request: Request): Promise<Response> => {
    const metadata = oauthMetadataResponse(request, about)
    if (metadata) return metadata
    const authInfo = await check(request)
    return authInfo instanceof Response ? authInfo : mcp.fetch(request, { authInfo })
  }
}

/**
 * Adjusts the domain server for `protect`, which has verified the caller already. Each role becomes a scope. All tools
 * stay listed, since calling one is how a client learns which scope to ask for.
 */
export function rolesAsScopes(guards: Guards, tools: Record<string, RegisteredTool>): Guards {
  for (const [name, role] of Object.entries(TOOL_ROLES)) tools[name]!.scopeChallenge = requireScopes(role)
  const { authenticate: _demoTokens, ...others } = guards
  return {
    ...others,
    authorize: (request, ctx, next) =>
      request.method === 'tools/list' ? next(request, ctx) : guards.authorize!(request, ctx, next),
  }
}
