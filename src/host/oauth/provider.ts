import type { OAuthClientProvider, OAuthDiscoveryState } from '@modelcontextprotocol/client'

type Client = Awaited<ReturnType<OAuthClientProvider['clientInformation']>>
type Tokens = Awaited<ReturnType<OAuthClientProvider['tokens']>>

/** All that the host knows of a sign-in. It is never written anywhere. */
export interface Credentials {
  discovery?: OAuthDiscoveryState
  client?: Client
  tokens?: Tokens
  /** The scope that was last asked for. A token response may leave it out if it was granted. */
  scope?: string
}

/** The SDK's `auth` does the protocol, and keeps what it learns through a provider. This one serves one sign-in. */
export function memoryProvider(held: Credentials, redirectUrl: string) {
  const state = crypto.randomUUID()
  let verifier = ''
  let authorizationUrl: URL | undefined
  const methods = held.discovery?.authorizationServerMetadata?.token_endpoint_auth_methods_supported

  const provider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: 'MCP Playground',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      // A page can't keep a secret, so it asks for none unless the server has no other way.
      ...((methods?.includes('none') ?? true) && { token_endpoint_auth_method: 'none' }),
    },
    // The SDK's warnings quote responses unmasked. Traffic shows the same responses.
    sdkLogger: {},
    state: () => state,
    discoveryState: () => held.discovery,
    clientInformation: () => held.client,
    saveClientInformation: (client) => void (held.client = client),
    tokens: () => held.tokens,
    saveTokens: (tokens) => void (held.tokens = tokens),
    codeVerifier: () => verifier,
    saveCodeVerifier: (saved) => void (verifier = saved),
    redirectToAuthorization: (url) => void (authorizationUrl = url),
    invalidateCredentials(which) {
      if (which === 'client') held.client = undefined
      if (which === 'tokens') held.tokens = undefined
    },
  }
  return { provider, state, authorizationUrl: () => authorizationUrl }
}
