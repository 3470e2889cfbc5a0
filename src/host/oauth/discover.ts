import {
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  type OAuthDiscoveryState,
} from '@modelcontextprotocol/client'
import { z } from 'zod'
import { messageOf } from '../failure.ts'
import { requireSecure, type OAuthRequests } from './requests.ts'

const NO_SIGN_IN = 'The server answered 401: it wants a bearer token, and no OAuth metadata to sign in with was found.'
const EXPOSE = ' If it has some, its CORS settings must expose WWW-Authenticate and cover /.well-known/ too.'

/** The SDK's schemas report every fault as JSON. The first is enough. */
export const faultOf = (error: unknown) =>
  error instanceof z.core.$ZodError
    ? `${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`
    : messageOf(error)

/** Reads both metadata documents. `pointer` is the address of the first, if the server's refusal gave it. */
export async function discover(server: URL, pointer: URL | undefined, requests: OAuthRequests) {
  const unreadable = (what: string, cause: unknown) =>
    new Error(requests.unanswered() ?? `${what} could not be used. ${faultOf(cause)}`, { cause })

  const resourceMetadata = await discoverOAuthProtectedResourceMetadata(
    server,
    { resourceMetadataUrl: pointer },
    requests.fetchFor(() => 'resource-metadata'),
  ).catch((error: unknown) => {
    if (pointer) throw unreadable('The server’s resource metadata', error)
  })

  // Before 2025-06-18, an MCP server was its own authorization server.
  const named = resourceMetadata?.authorization_servers?.[0]
  const issuer = named ?? server.origin
  if (named) requireSecure(named)
  const metadata = await discoverAuthorizationServerMetadata(issuer, {
    fetchFn: requests.fetchFor(() => 'server-metadata'),
  }).catch((error: unknown) => {
    if (named) throw unreadable(`The metadata of ${issuer}`, error)
  })
  if (!metadata && named)
    throw unreadable(`The metadata of ${issuer}`, 'No well-known address gave it. Traffic shows each try.')
  if (!metadata) throw new Error(NO_SIGN_IN + (globalThis.location ? EXPOSE : ''))

  // Checked now, so that nobody signs in for a code that can't be used.
  requireSecure(metadata.authorization_endpoint)
  requireSecure(metadata.token_endpoint)
  return {
    authorizationServerUrl: issuer,
    authorizationServerMetadata: metadata,
    // Without a document, the SDK would look for one again, and would name no resource in its requests.
    resourceMetadata: resourceMetadata ?? { resource: server.origin + server.pathname },
  } satisfies OAuthDiscoveryState
}
