// Sets ctx.http.authInfo, where the SDK keeps the caller, on every transport. Identity comes from the connection's
// token, never from an argument: a model can be talked into any argument.
import { ProtocolError, ProtocolErrorCode, type AuthInfo, type Server } from '@modelcontextprotocol/server'

type Middleware = Parameters<Server['use']>[1]

/** Gives undefined for a token that is not valid. The other guards read the user's id from `extra.sub`. */
export type Verifier = (token: string) => AuthInfo | undefined | Promise<AuthInfo | undefined>

/** Over HTTP, each request brings its bearer token. On stdio or in memory, pass the connection's own. */
export const authenticate =
  (verify: Verifier, connectionToken?: string): Middleware =>
  async (request, ctx, next) => {
    const { req, authInfo: claimed } = ctx.http ?? {}
    const sent = req ? req.headers.get('authorization')?.replace(/^bearer\s+/i, '') : connectionToken
    const token = claimed?.token ?? sent
    if (!token) return next(request, ctx)

    const verified = await verify(token)
    const authInfo = (verified?.expiresAt ?? Infinity) > Date.now() / 1000 ? verified : undefined
    ctx.http = { ...ctx.http, authInfo }
    // A wrong token may list what a guest may. Its calls are refused, or nobody would notice that it had expired.
    if (authInfo || request.method.endsWith('/list')) return next(request, ctx)

    const error = { code: 'unauthenticated' }
    const text = 'unauthenticated: This token is not valid. Connect with another, or with none as a guest.'
    if (request.method !== 'tools/call') throw new ProtocolError(ProtocolErrorCode.InvalidRequest, text, error)
    return { isError: true, content: [{ type: 'text', text }], _meta: { 'mcp-playground/error': error } }
  }
