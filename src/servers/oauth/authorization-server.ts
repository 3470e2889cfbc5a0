// An OAuth 2.1 authorization server, made for teaching. It asks for no password and keeps everything in memory, so it
// protects nothing. It has no pages either: /authorize describes the consent screen as JSON, and the page draws it.
import { OAuthError, OAuthErrorCode, type OAuthMetadata } from '@modelcontextprotocol/server'
import { base64url } from 'jose'
import { z } from 'zod'
import { ACCOUNTS, ROLES, rolesUpTo } from '../monsters/accounts.ts'
import { createTokenIssuer, invalidGrant, type Grant } from './tokens.ts'

const { InvalidClient, InvalidClientMetadata, InvalidRequest, InvalidScope, InvalidTarget } = OAuthErrorCode
const CODE_LIFETIME_MS = 30 * 60_000

const isSafeRedirect = ({ protocol, hostname, hash }: URL) =>
  !hash && (protocol === 'https:' || (protocol === 'http:' && ['localhost', '127.0.0.1', '[::1]'].includes(hostname)))

const Registration = z.object({
  client_name: z.string().max(100).default('A client without a name'),
  redirect_uris: z
    .array(z.string().refine((uri) => URL.canParse(uri) && isSafeRedirect(new URL(uri)), 'must be HTTPS or loopback'))
    .min(1),
})

/** What GET /authorize answers. Post `request` back with an `account` to allow it, or without one to deny it. */
export interface Consent {
  request: string
  client: string
  redirectUri: string
  resource: string
  scopes: string[]
  accounts: { id: string; role: string; tenant: string }[]
}

/** An authorization request that has been checked. */
interface Asked extends Omit<Grant, 'user'> {
  redirectUri: string
  state: string | null
  challenge: string
}

interface Options {
  issuer: string
  /** The servers for which it issues tokens. */
  resources: string[]
  now?: () => number
}

export async function createAuthorizationServer({ issuer, resources, now = Date.now }: Options) {
  const tokens = await createTokenIssuer(issuer, now)
  const clients = new Map<string, z.infer<typeof Registration>>()
  const awaitingConsent = new Map<string, Asked>()
  const codes = new Map<string, { asked: Asked; grant: Grant; expiresAt: number; used?: boolean }>()

  const metadata: OAuthMetadata = {
    issuer,
    authorization_endpoint: `${issuer}/authorize`,
    token_endpoint: `${issuer}/token`,
    registration_endpoint: `${issuer}/register`,
    jwks_uri: `${issuer}/jwks`,
    scopes_supported: [...ROLES],
    response_types_supported: ['code'],
    grant_types_supported: ['authorization_code', 'refresh_token'],
    token_endpoint_auth_methods_supported: ['none'],
    code_challenge_methods_supported: ['S256'],
    authorization_response_iss_parameter_supported: true,
  }

  async function register(request: Request) {
    const { data: client, error } = Registration.safeParse(await request.json().catch(() => undefined))
    if (!client) throw new OAuthError(InvalidClientMetadata, z.prettifyError(error))
    const clientId = crypto.randomUUID()
    clients.set(clientId, client)
    return Response.json({ client_id: clientId, ...client, token_endpoint_auth_method: 'none' }, { status: 201 })
  }

  function clientOf(params: URLSearchParams) {
    const id = params.get('client_id') ?? ''
    const client = clients.get(id)
    if (!client) throw new OAuthError(InvalidClient, 'This client_id is not registered.')
    return { id, ...client }
  }

  /** `iss` lets a client that knows several authorization servers tell which one answered. */
  function redirect({ redirectUri, state }: Asked, answer: Record<string, string>) {
    const url = new URL(redirectUri)
    for (const [name, value] of Object.entries({ ...answer, state, iss: issuer }))
      if (value !== null) url.searchParams.set(name, value)
    return Response.redirect(url, 303)
  }

  function authorize(query: URLSearchParams) {
    const client = clientOf(query)
    const redirectUri = query.get('redirect_uri') ?? ''
    // Nothing is sent to an address that the client did not register, not even an error.
    if (!client.redirect_uris.includes(redirectUri))
      throw new OAuthError(InvalidRequest, 'The redirect_uri must be exactly one that the client registered.')
    const asked: Asked = {
      clientId: client.id,
      redirectUri,
      state: query.get('state'),
      challenge: query.get('code_challenge') ?? '',
      resource: query.get('resource') ?? '',
      scopes: scopesIn(query) ?? [ROLES[0]],
    }
    const refuse = (error: string, reason: string) => redirect(asked, { error, error_description: reason })
    if (query.get('response_type') !== 'code') return refuse('unsupported_response_type', 'Ask for a code.')
    if (query.get('code_challenge_method') !== 'S256' || !/^[\w-]{43}$/.test(asked.challenge))
      return refuse(InvalidRequest, 'PKCE with S256 is required.')
    if (!resources.includes(asked.resource)) return refuse(InvalidTarget, 'The resource is missing or unknown.')
    if (!includesAll(ROLES, asked.scopes)) return refuse(InvalidScope, `The scopes are ${ROLES.join(', ')}.`)

    const request = crypto.randomUUID()
    awaitingConsent.set(request, asked)
    const accounts = [...ACCOUNTS.values()].map(({ id, role, tenant }) => ({ id, role, tenant }))
    const { resource, scopes } = asked
    const screen: Consent = { request, client: client.client_name, redirectUri, resource, scopes, accounts }
    return Response.json(screen)
  }

  function consent(form: URLSearchParams) {
    const request = form.get('request') ?? ''
    const asked = awaitingConsent.get(request)
    if (!asked) throw new OAuthError(InvalidRequest, 'This request is unknown, or has been answered.')
    awaitingConsent.delete(request)
    const user = [...ACCOUNTS.values()].find(({ id }) => id === form.get('account'))
    if (!user) return redirect(asked, { error: 'access_denied', error_description: 'The user did not allow it.' })

    // Users can hand over no more than they may do themselves.
    const scopes = rolesUpTo(user.role).filter((role) => asked.scopes.includes(role))
    if (scopes.length === 0)
      return redirect(asked, { error: 'access_denied', error_description: 'The account holds none of these scopes.' })
    const code = crypto.randomUUID()
    const grant = { clientId: asked.clientId, resource: asked.resource, scopes, user }
    codes.set(code, { asked, grant, expiresAt: now() + CODE_LIFETIME_MS })
    return redirect(asked, { code })
  }

  function redeemCode(form: URLSearchParams, challenge: string) {
    const code = codes.get(form.get('code') ?? '')
    if (code?.used) code.grant.refreshToken = undefined
    if (!code || code.used || code.expiresAt < now()) throw invalidGrant('This code is unknown, used or expired.')
    code.used = true
    if (form.get('redirect_uri') !== code.asked.redirectUri) throw invalidGrant('The redirect_uri has changed.')
    if (challenge !== code.asked.challenge) throw invalidGrant('The code_verifier does not fit the code_challenge.')
    return code.grant
  }

  async function token(form: URLSearchParams) {
    // Nothing is awaited between checking a grant and replacing its refresh token, so two requests can't both use it.
    const challenge = await sha256(form.get('code_verifier') ?? '')
    const client = clientOf(form)
    const type = form.get('grant_type') ?? ''
    if (!metadata.grant_types_supported?.includes(type))
      throw new OAuthError(OAuthErrorCode.UnsupportedGrantType, 'Send an authorization_code or a refresh_token.')
    const grant =
      type === 'refresh_token' ? tokens.grantOf(form.get('refresh_token') ?? '') : redeemCode(form, challenge)
    if (grant.clientId !== client.id) throw invalidGrant('This was issued to another client.')
    if (form.get('resource') !== grant.resource)
      throw new OAuthError(InvalidTarget, `The user allowed access only to ${grant.resource}.`)
    const scopes = type === 'refresh_token' ? scopesIn(form) : undefined
    if (scopes && !includesAll(grant.scopes, scopes))
      throw new OAuthError(InvalidScope, 'A refresh adds no scope. Ask the user again.')
    return Response.json(await tokens.issue(grant, scopes), { headers: { 'Cache-Control': 'no-store' } })
  }

  const routes: Record<string, (request: Request) => Response | Promise<Response>> = {
    'GET /.well-known/oauth-authorization-server': () => Response.json(metadata),
    'GET /jwks': () => Response.json(tokens.jwks),
    'POST /register': register,
    'GET /authorize': ({ url }) => authorize(new URL(url).searchParams),
    'POST /consent': async (request) => consent(new URLSearchParams(await request.text())),
    'POST /token': async (request) => token(new URLSearchParams(await request.text())),
  }

  return async (request: Request): Promise<Response> => {
    const route = routes[`${request.method} ${new URL(request.url).pathname}`]
    try {
      return route ? await route(request) : new Response(null, { status: 404 })
    } catch (error) {
      if (!(error instanceof OAuthError)) throw error
      return Response.json(error.toResponseObject(), { status: 400 })
    }
  }
}

const scopesIn = (params: URLSearchParams) => params.get('scope')?.match(/\S+/g) ?? undefined

const includesAll = (held: readonly string[], wanted: string[]) => wanted.every((scope) => held.includes(scope))

const sha256 = async (text: string) =>
  base64url.encode(new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))))
