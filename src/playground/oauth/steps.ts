// Reads the steps of a sign-in from the exchanges that crossed the wire.
import { decodeJwt, type JWTPayload } from 'jose'
import type { Exchange } from '../../host/exchange.ts'
import { isRecord, parseJson } from '../../host/json.ts'
import { OAUTH_STEPS } from '../../host/oauth/steps.ts'
import type { Protected } from './network.ts'

export type Party = 'user' | 'client' | 'auth' | Protected

export interface Hop {
  from: Party
  to: Party
  label: string
  outcome?: string
  failed?: boolean
}

export interface SignInStep {
  title: string
  text: string
  hops: Hop[]
  /** The fields that matter here. Traffic has the rest. */
  fields: Record<string, unknown>
  exchange?: number
  /** Of the access token that the client holds after this step. */
  claims?: JWTPayload
  showsClaims?: boolean
}

const SHOWN_FIELDS: Record<string, string[]> = {
  'resource-metadata': ['resource', 'authorization_servers', 'scopes_supported'],
  'server-metadata': ['registration_endpoint', 'authorization_endpoint', 'token_endpoint', 'jwks_uri'],
  register: ['client_id', 'client_name', 'redirect_uris'],
}

const pick = (from: unknown, names: string[] = []) =>
  isRecord(from) ? Object.fromEntries(names.flatMap((name) => (name in from ? [[name, from[name]]] : []))) : {}

const paramsIn = (query = '') => Object.fromEntries(new URLSearchParams(query.replace(/^[^?]*\?/, '')))

export const claimsOf = (token?: string) => (token ? decodeJwt(token) : undefined)

function hopOf({ client, server, kind, method, http, status }: Exchange): Hop {
  const request =
    kind === 'http' ? `${method} ${http?.url.replace(/.*\/\.well-known\/.*/, 'metadata').replace(/.*\//, '/')}` : method
  return {
    from: client ? 'gateway' : 'client',
    to: http?.url.startsWith('https://auth.') ? 'auth' : (server as Protected),
    label: request,
    outcome: status === 'tool-error' ? 'error' : String(http?.status),
    failed: status !== 'ok',
  }
}

/** The first half of the authorization request, before the user has answered. */
export const pkceStep = ({ id, request }: Exchange): SignInStep => ({
  title: 'PKCE',
  text: 'The client makes up a secret and keeps it. It sends your browser off with the secret’s hash, and what it wants.',
  hops: [
    { from: 'client', to: 'user', label: 'a link' },
    { from: 'user', to: 'auth', label: 'GET /authorize' },
  ],
  fields: pick(paramsIn(request.text), ['code_challenge', 'code_challenge_method', 'resource', 'scope']),
  exchange: id,
})

function consentStep({ http, status }: Exchange) {
  const failed = status !== 'ok'
  const hops: Hop[] = [
    { from: 'auth', to: 'user', label: 'redirect', failed },
    { from: 'user', to: 'client', label: failed ? 'error' : 'code', failed },
  ]
  const text = failed
    ? 'Your browser comes back with an error, and no code.'
    : 'Your browser brings back a code. It works once, and only with the secret. The client checks state and iss.'
  return { title: 'Consent', text, hops, fields: paramsIn(http?.body) }
}

function refusalOf({ http, client }: Exchange) {
  const header = http?.responseHeaders?.['www-authenticate'] ?? ''
  const fields = { 'WWW-Authenticate': header }
  if (http?.status === 403) return { title: '403: too small a scope', text: OAUTH_STEPS['step-up'].meaning, fields }
  if (header.includes("'exp'"))
    return { title: '401: expired', text: 'The token’s exp has passed, so the client needs another.', fields }
  if (header.includes("'aud'")) {
    const passed = client ? 'The gateway passes your token on. ' : ''
    return {
      title: '401: wrong audience',
      text: `${passed}Its aud names another server, so this one refuses it.`,
      fields,
    }
  }
  return { title: '401: sign in first', text: 'The server refuses, and points to a document about signing in.', fields }
}

function answerOf({ subject, response }: Exchange, passedOn: boolean) {
  if (!subject)
    return { title: 'Accepted', text: 'The request now carries the token, and the server accepts it.', fields: {} }
  const { result } = Object(parseJson(response?.text ?? '')) as { result?: Record<string, unknown> }
  const text = passedOn
    ? 'The gateway passes your token on, and the server behind it takes a token that was not meant for it.'
    : 'The server checks the token again. Its claims say who is calling, for which tenant, and what they may do.'
  const fields = result?.isError ? pick(result, ['content']) : pick(result?.structuredContent, ['summary', 'policy'])
  return { title: `The call: ${subject}`, text, fields }
}

/** `passedOn` is the last request that a gateway made in order to answer this one. */
export function stepOf(exchange: Exchange, passedOn?: Exchange): SignInStep {
  const { id, kind, oauth, http } = exchange
  const exchanges = passedOn ? [exchange, passedOn] : [exchange]
  const step = { exchange: id, hops: exchanges.map(hopOf) }
  if (oauth === 'authorize') return { ...step, ...consentStep(exchange) }
  if (oauth && kind === 'http') {
    const { label: title, meaning: text } = OAUTH_STEPS[oauth]
    const body = parseJson(http?.body ?? '')
    if (exchange.status !== 'ok') return { ...step, title, text, fields: pick(body, ['error', 'error_description']) }
    const showsClaims = oauth === 'token' || oauth === 'refresh'
    return { ...step, title, text, fields: pick(body, SHOWN_FIELDS[oauth]), showsClaims }
  }
  const refused = exchanges.find((each) => each.http?.responseHeaders?.['www-authenticate'])
  return { ...step, ...(refused ? refusalOf(refused) : answerOf(exchange, Boolean(passedOn))) }
}
