// Verifies OAuth access tokens that are JWTs. It needs only `fetch` and Web Crypto, so it runs in a browser too.
import { discoverAuthorizationServerMetadata } from '@modelcontextprotocol/client'
import { OAuthError, OAuthErrorCode, type FetchLike, type OAuthTokenVerifier } from '@modelcontextprotocol/server'
import { createRemoteJWKSet, customFetch, errors, jwtVerify } from 'jose'

interface Options {
  issuer: string
  /** This server's public URL. A token must name it as its audience, so one meant for another server is refused. */
  resource: URL
  tenantClaim?: string
  fetch?: FetchLike
  now?: () => number
}

/** These mean that the issuer's keys could not be read, which is no fault of the token. */
const KEYS_UNAVAILABLE = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code]

/** Reads the issuer's metadata. Pass `verifier` to the SDK's `requireBearerAuth`, which checks the scopes. */
export async function trustIssuer(options: Options) {
  const { issuer, resource, tenantClaim = 'tenant', fetch = globalThis.fetch, now = Date.now } = options
  const metadata = await discoverAuthorizationServerMetadata(issuer, { fetchFn: fetch })
  if (typeof metadata?.jwks_uri !== 'string') throw new Error('It publishes no metadata with a jwks_uri.')
  const keys = createRemoteJWKSet(new URL(metadata.jwks_uri), { [customFetch]: fetch })
  const audience = [resource.href, resource.href.replace(/\/$/, '')]
  const expected = { issuer: metadata.issuer, audience, requiredClaims: ['exp', 'sub'] }

  const verifier: OAuthTokenVerifier = {
    async verifyAccessToken(token) {
      const currentDate = new Date(now())
      const { payload } = await jwtVerify(token, keys, { ...expected, currentDate }).catch((error: unknown) => {
        if (!(error instanceof errors.JOSEError) || KEYS_UNAVAILABLE.includes(error.code)) throw error
        throw new OAuthError(OAuthErrorCode.InvalidToken, error.message.replaceAll('"', "'"))
      })
      // RFC 9068 names `scope` and `client_id`. Some issuers write `scp`, as text or a list, and `azp`.
      const scopes = [payload.scope ?? payload.scp].flat().flatMap((scope) => asText(scope)?.split(' ') ?? [])
      return {
        token,
        clientId: asText(payload.client_id ?? payload.azp) ?? 'unknown',
        scopes,
        expiresAt: payload.exp,
        resource,
        extra: { sub: payload.sub, tenant: asText(payload[tenantClaim]), email: asText(payload.email) },
      }
    },
  }
  return { metadata, verifier }
}

const asText = (claim: unknown) =>
  typeof claim === 'string' || Number.isSafeInteger(claim) ? String(claim) : undefined
