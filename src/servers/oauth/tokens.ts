// Signs access tokens, and rotates refresh tokens. The signing key is made here and never leaves memory.
import { OAuthError, OAuthErrorCode, type OAuthTokens } from '@modelcontextprotocol/server'
import { calculateJwkThumbprint, exportJWK, generateKeyPair, SignJWT } from 'jose'

const ALGORITHM = 'ES256'
const LIFETIME_SECONDS = 3600

/** What a user has allowed one client to do at one resource. */
export interface Grant {
  clientId: string
  resource: string
  scopes: string[]
  user: { id: string; tenant: string; email: string }
  /** The only refresh token that still works. There is none once the grant has been revoked. */
  refreshToken?: string
}

export const invalidGrant = (reason: string) => new OAuthError(OAuthErrorCode.InvalidGrant, reason)

export async function createTokenIssuer(issuer: string, now: () => number) {
  const { privateKey, publicKey } = await generateKeyPair(ALGORITHM)
  const jwk = await exportJWK(publicKey)
  const kid = await calculateJwkThumbprint(jwk)
  /** By every refresh token that was ever issued, so that the use of an old one is noticed. */
  const grants = new Map<string, Grant>()

  async function issue(grant: Grant, scopes = grant.scopes): Promise<OAuthTokens> {
    const refreshToken = (grant.refreshToken = crypto.randomUUID())
    grants.set(refreshToken, grant)
    const { id, tenant, email } = grant.user
    const [scope, issuedAt] = [scopes.join(' '), Math.floor(now() / 1000)]
    const accessToken = await new SignJWT({ client_id: grant.clientId, scope, tenant, email })
      .setProtectedHeader({ alg: ALGORITHM, typ: 'at+jwt', kid })
      .setIssuer(issuer)
      .setAudience(grant.resource)
      .setSubject(id)
      .setIssuedAt(issuedAt)
      .setExpirationTime(issuedAt + LIFETIME_SECONDS)
      .setJti(crypto.randomUUID())
      .sign(privateKey)
    return {
      access_token: accessToken,
      token_type: 'Bearer',
      expires_in: LIFETIME_SECONDS,
      refresh_token: refreshToken,
      scope,
    }
  }

  /** A refresh token that is used twice has been copied, and nobody can tell who the thief is. Both lose access. */
  function grantOf(refreshToken: string) {
    const grant = grants.get(refreshToken)
    if (grant?.refreshToken === refreshToken) return grant
    if (grant) grant.refreshToken = undefined
    throw invalidGrant('This refresh token is unknown, used or revoked.')
  }

  return { issue, grantOf, jwks: { keys: [{ ...jwk, kid, alg: ALGORITHM, use: 'sig' }] } }
}
