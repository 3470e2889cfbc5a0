import { generateKeyPairSync } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import Provider from 'oidc-provider'

export const FIRST_TOKEN_SECONDS = 600

/** A real authorization server on loopback, with a consent page of our own. `site` is the playground's address. */
export async function startProvider({ site, registrationCors = false, coop = false }) {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const issuer = `http://127.0.0.1:${(server.address() as any).port}`
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })
  const state = { grants: [] as string[], secrets: [] as string[] }

  const provider = new Provider(issuer, {
    jwks: { keys: [key] },
    cookies: { keys: ['only for tests'] },
    scopes: ['openid', 'offline_access', 'owls'],
    clients: [
      {
        client_id: 'registered-by-hand',
        token_endpoint_auth_method: 'none',
        redirect_uris: [new URL('oauth-callback.html', site).href],
      },
    ],
    clientBasedCORS: () => true,
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    ttl: {
      AccessToken: (ctx) => (ctx.oidc.params.grant_type === 'refresh_token' ? 86_400 : FIRST_TOKEN_SECONDS),
      ...Object.fromEntries(['Grant', 'Interaction', 'RefreshToken', 'Session'].map((name) => [name, 3600])),
    },
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_, audience) => ({ audience, scope: 'owls', accessTokenFormat: 'jwt' }),
      },
    },
  })
  provider.on('grant.success', ({ oidc: { params }, body }) => {
    state.grants.push(params.grant_type)
    state.secrets.push(...[params.code, params.code_verifier, body.access_token, body.refresh_token].filter(Boolean))
  })

  async function consent(request, response) {
    const { params } = await provider.interactionDetails(request, response)
    if (request.url.endsWith('?deny'))
      return provider.interactionFinished(request, response, { error: 'access_denied' })
    if (!request.url.endsWith('?allow'))
      return response.setHeader('content-type', 'text/html').end('<a href="?allow">Allow</a> <a href="?deny">Deny</a>')
    const grant = new provider.Grant({ accountId: 'ada', clientId: params.client_id })
    grant.addOIDCScope(params.scope)
    grant.addResourceScope(params.resource, 'owls')
    const result = { login: { accountId: 'ada' }, consent: { grantId: await grant.save() } }
    return provider.interactionFinished(request, response, result)
  }

  const answer = provider.callback()
  server.on('request', (request, response) => {
    // oidc-provider has CORS on its other endpoints only.
    if (registrationCors && request.url === '/reg') {
      for (const name of ['Origin', 'Headers']) response.setHeader(`Access-Control-Allow-${name}`, '*')
      if (request.method === 'OPTIONS') return response.end()
    }
    if (coop) response.setHeader('Cross-Origin-Opener-Policy', 'same-origin')
    void (request.url.startsWith('/interaction/') ? consent : answer)(request, response)
  })
  return Object.assign(state, { issuer, close: () => void server.close().closeAllConnections() })
}
