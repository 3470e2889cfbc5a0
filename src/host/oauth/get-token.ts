// One pass through OAuth. The SDK's `auth` refreshes the token if it can, and otherwise registers and asks for a code.
import {
  auth,
  computeScopeUnion,
  fetchToken,
  OAuthError,
  RegistrationRejectedError,
  validateAuthorizationResponseIssuer,
  type AuthorizationServerMetadata,
} from '@modelcontextprotocol/client'
import { unlessStopped } from '../unless-stopped.ts'
import { discover, faultOf } from './discover.ts'
import { memoryProvider, type Credentials } from './provider.ts'
import { requireSecure, type OAuthRequests } from './requests.ts'
import type { OAuthStep } from './steps.ts'

/** The parts of a sign-in that need the user. Each signal aborts when the host stops waiting. */
export interface User {
  redirectUri: string
  /** Sends the user to `url`, and resolves with the address that they were redirected to. */
  authorize(url: URL, context: { issuer: string; signal: AbortSignal }): Promise<URL>
  /** Asks for a client that the user has registered, when the host can't register one. */
  askForClient?(context: { issuer: string; why: string; signal: AbortSignal }): Promise<GivenClient>
}

export interface GivenClient {
  client_id: string
  client_secret?: string
}

/** What the server's `WWW-Authenticate` header asks for. */
export interface Challenge {
  step: 'challenge' | 'step-up'
  resourceMetadataUrl?: URL
  scope?: string
}

interface Context {
  serverUrl: URL
  held: Credentials
  user: User
  requests: OAuthRequests
  signal: AbortSignal
}

export async function getToken(challenge: Challenge, { serverUrl, held, user, requests, signal }: Context) {
  // A server may have moved to another issuer, so each 401 reads its metadata again.
  if (challenge.step === 'challenge' || !held.discovery)
    held.discovery = await discover(serverUrl, challenge.resourceMetadataUrl, requests)
  if (!crypto.subtle) throw new Error('Signing in needs Web Crypto, which a page has only on HTTPS or localhost.')
  const metadata = held.discovery.authorizationServerMetadata!
  const { issuer } = metadata
  if (held.client?.issuer !== issuer) held.client = held.tokens = held.scope = undefined

  const { provider, state, authorizationUrl } = memoryProvider(held, user.redirectUri)
  const options = {
    serverUrl,
    // Asking only for the new scope would lose the old ones.
    scope: computeScopeUnion(held.scope, held.tokens?.scope, challenge.scope),
    fetchFn: requests.fetchFor(stepOf),
  }
  // A refresh can't widen a scope.
  const start = () => auth(provider, { ...options, forceReauthorization: challenge.step === 'step-up' })

  const result = await start().catch(async (error: unknown) => {
    const why = held.client || signal.aborted ? undefined : whyUnregistered(error, metadata, requests)
    if (!why) throw error
    if (!user.askForClient) throw new Error(why, { cause: error })
    const client = await unlessStopped(user.askForClient({ issuer, why, signal }), signal)
    requests.keepSecret(client.client_secret ?? '')
    held.client = { ...client, issuer }
    return start()
  })
  if (result === 'AUTHORIZED') return

  const url = requireSecure(authorizationUrl()!)
  const redirect = await requests.visit(
    url,
    () => user.authorize(url, { issuer, signal }),
    ({ searchParams }) => readRedirect(searchParams, state, metadata),
  )
  // `auth` would try a refused code a second time.
  const resource = url.searchParams.get('resource') ?? undefined
  held.tokens = { ...(await fetchToken(provider, issuer, { ...options, ...redirect, metadata, resource })), issuer }
  held.scope = url.searchParams.get('scope') ?? undefined
}

function stepOf({ body }: RequestInit): OAuthStep {
  if (!(body instanceof URLSearchParams)) return 'register'
  return body.get('grant_type') === 'refresh_token' ? 'refresh' : 'token'
}

function whyUnregistered(error: unknown, metadata: AuthorizationServerMetadata, requests: OAuthRequests) {
  if (error instanceof RegistrationRejectedError)
    return `${metadata.issuer} refused to register this client, with HTTP ${error.status}.`
  // The SDK has no class for this error.
  if (faultOf(error).includes('dynamic client registration'))
    return `${metadata.issuer} does not let clients register themselves.`
  return requests.unanswered()
}

/** Nothing in a redirect is believed, not even an error, until it is known to answer this request from this issuer. */
function readRedirect(params: URLSearchParams, state: string, metadata: AuthorizationServerMetadata) {
  if (params.get('state') !== state)
    throw new Error('The answer belongs to another sign-in: its state is not the one that was sent.')
  const iss = params.get('iss') ?? undefined
  validateAuthorizationResponseIssuer({
    iss,
    expectedIssuer: metadata.issuer,
    issParameterSupported: metadata.authorization_response_iss_parameter_supported === true,
  })
  const error = params.get('error')
  if (error === 'access_denied') throw new Error(`Access was denied at ${metadata.issuer}.`)
  if (error) throw new OAuthError(error, params.get('error_description') ?? '')
  const authorizationCode = params.get('code')
  if (!authorizationCode) throw new Error(`${metadata.issuer} sent back neither a code nor an error.`)
  return { authorizationCode, iss }
}
