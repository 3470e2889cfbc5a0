import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import * as jose from 'jose'
import { refuse, type Middleware } from './guards.ts'

const ISSUER = 'https://auth.invalid'
const THIS_SERVER = 'https://notes.invalid/mcp'

async function readClaims(token: string): Promise<jose.JWTPayload> {
  // TODO: verify the token. Decoding it believes whatever it says.
  return jose.decodeJwt(token)
}

function hasScope(scope: string, needed: string): boolean {
  // TODO: look for the needed scope among those in `scope`.
  return true
}

const checkToken: Middleware = async (request, ctx, next) => {
  const token = process.env.MCP_TOKEN ?? ''
  const claims = await readClaims(token).catch(console.error)
  if (!claims) return refuse('invalid_token', 'Sign in to this server.')
  const scope = typeof claims.scope === 'string' ? claims.scope : ''
  if (!hasScope(scope, 'notes:read')) {
    return refuse('insufficient_scope', 'Ask for the scope notes:read.')
  }
  return next(request, ctx)
}

// The issuer's public key. A real server fetches it with createRemoteJWKSet.
// This one's private half is public too, so use it only in this lesson.
const KEYS = jose.createLocalJWKSet({
  keys: [
    {
      kty: 'EC',
      crv: 'P-256',
      x: 'eiwMUyVSL-3aYBVFLqo9UEvtcmaCdihhBcmQvQZizmE',
      y: 'WLjTxCpD_q1uJvk6BXoahag5gz9YrEAsMne-ou4YF18',
    },
  ],
})

serveStdio(() => {
  const server = new McpServer({ name: 'notes', version: '1.0.0' })
  server.server.use('tools/call', checkToken)
  server.registerTool(
    'readNotes',
    { description: "Read the team's private notes.", annotations: { readOnlyHint: true } },
    () => ({ content: [{ type: 'text', text: 'The spare key is under the mat.' }] }),
  )
  return server
})
