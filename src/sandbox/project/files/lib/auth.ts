// The HTTP entry's settings, and who they let in.
import { parseArgs } from 'node:util'
import {
  buildOAuthProtectedResourceMetadata,
  getOAuthProtectedResourceMetadataUrl,
  OAuthError,
  OAuthErrorCode,
  oauthMetadataResponse,
  requireBearerAuth,
} from '@modelcontextprotocol/server'
import { trustIssuer } from '../../../../servers/access-tokens.ts'
import { verifyDemoToken } from '../../../../servers/monsters/accounts.ts'

const NOT_CONFIGURED = `The HTTP server verifies every token, and has nothing to verify them with. Either:
- set OAUTH_ISSUER to your authorization server, and PUBLIC_URL to this server's address, or
- try it with the public demo tokens: npm run http -- --demo-tokens`

export function readSettings(env: NodeJS.ProcessEnv, args: string[]) {
  const read = (name: string) => env[name]?.trim() || undefined
  const readList = (name: string) => read(name)?.match(/[^\s,]+/g) ?? []
  const { values } = parseArgs({ args, options: { 'demo-tokens': { type: 'boolean' } } })
  const [issuer, demoTokens] = [read('OAUTH_ISSUER'), values['demo-tokens']]
  if (!issuer && !demoTokens) throw new Error(NOT_CONFIGURED)
  if (issuer) toUrl('OAUTH_ISSUER', issuer)

  const port = Number(read('PORT') ?? 3000)
  if (!Number.isInteger(port) || port < 1 || port > 65_535) throw new Error('PORT must be from 1 to 65535.')
  if (read('LISTEN_HOST') && !read('PUBLIC_URL')) throw new Error('With LISTEN_HOST, set PUBLIC_URL too.')
  return {
    host: read('LISTEN_HOST') ?? '127.0.0.1',
    port,
    url: toUrl('PUBLIC_URL', read('PUBLIC_URL') ?? `http://127.0.0.1:${port}/mcp`),
    origins: readList('ALLOWED_ORIGINS').map((origin) => toUrl('ALLOWED_ORIGINS', origin).origin),
    issuer,
    scopes: readList('OAUTH_SCOPES'),
    tenantClaim: read('OAUTH_TENANT_CLAIM'),
    demoTokens,
  }
}

function toUrl(name: string, text: string) {
  if (/^https?:\/\/[^*]+$/i.test(text) && URL.canParse(text)) return new URL(text)
  throw new Error(`${name} takes a full address, such as https://example.org, not "${text}".`)
}

export async function createAuth({ issuer, url, scopes, tenantClaim, demoTokens }: ReturnType<typeof readSettings>) {
  async function discover(issuer: string) {
    try {
      const { metadata, verifier } = await trustIssuer({ issuer, resource: url, tenantClaim })
      const about = { oauthMetadata: metadata, resourceServerUrl: url, scopesSupported: scopes[0] ? scopes : undefined }
      // This throws for an issuer that is neither HTTPS nor local.
      buildOAuthProtectedResourceMetadata(about)
      return { about, verifier }
    } catch (cause) {
      throw new Error(`OAUTH_ISSUER can't be used (${issuer}): ${(cause as Error).message}`, { cause })
    }
  }
  const oauth = issuer ? await discover(issuer) : undefined
  if (demoTokens) console.error('The demo tokens are accepted. They are public, so anyone can be an admin.')

  async function verifyAccessToken(token: string) {
    const demo = demoTokens && (await verifyDemoToken(token))
    if (demo) return { ...demo, expiresAt: Infinity }
    if (!oauth) throw new OAuthError(OAuthErrorCode.InvalidToken, 'This is not a demo token')
    return oauth.verifier.verifyAccessToken(token).catch((error: unknown) => {
      if (!(error instanceof OAuthError)) console.error("The issuer's keys could not be read.", error)
      throw error
    })
  }

  return {
    /** Gives the caller, or the 401 or 403 that tells a client where to get a token. */
    check: requireBearerAuth({
      verifier: { verifyAccessToken },
      requiredScopes: scopes,
      resourceMetadataUrl: oauth && getOAuthProtectedResourceMetadataUrl(url),
    }),
    metadata: (request: Request) => oauth && oauthMetadataResponse(request, oauth.about),
  }
}
