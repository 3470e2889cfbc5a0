import { extractWWWAuthenticateParams, isStrictScopeSuperset, OAuthError } from '@modelcontextprotocol/client'
import type { Exchange } from '../exchange.ts'
import type { Fetch } from '../recorded-fetch.ts'
import { unlessStopped } from '../unless-stopped.ts'
import type { WireLog } from '../wire-log.ts'
import { faultOf } from './discover.ts'
import { getToken, type Challenge, type User } from './get-token.ts'
import type { Credentials } from './provider.ts'
import { oauthRequests, type Recorder } from './requests.ts'

const STOPPED = 'The sign-in was stopped.'

export interface SignInOptions extends User {
  /** Awaited before each request of a sign-in, so that one can be stepped through. */
  beforeStep?: Recorder['beforeStep']
}

interface Server {
  wire: WireLog
  url: URL
  fetch: Fetch
}

export type SignIn = ReturnType<typeof createSignIn>

/** One user's sign-in to one server. It outlasts a connection, so changing the revision doesn't ask the user again. */
export function createSignIn({ beforeStep, ...user }: SignInOptions) {
  const fresh = () => ({ held: {} as Credentials, secrets: new Set<string>(), forgotten: new AbortController() })
  let session: ReturnType<typeof fresh> & { url?: string; running?: Promise<string | undefined> } = fresh()
  const token = () => session.held.tokens?.access_token

  /** Resolves with the reason, if it fails. */
  async function run({ wire, url, fetch }: Server, refused: Exchange, challenge: Challenge, stopped?: AbortSignal) {
    const { held, secrets, forgotten } = session
    const signal = AbortSignal.any([forgotten.signal, ...(stopped ? [stopped] : [])])
    const { connection, server, revision, transport } = refused
    const info = { connection, server, revision, transport }
    const requests = oauthRequests({ wire, info, fetch, signal, secrets, beforeStep })
    try {
      await getToken(challenge, { serverUrl: url, held, user, requests, signal })
      requests.keepSecret(held.tokens?.access_token ?? '')
    } catch (error) {
      if (signal.aborted) return STOPPED
      const code = error instanceof OAuthError ? `The authorization server answered ${error.code}. ` : ''
      return requests.mask(code + faultOf(error)).slice(0, 500)
    }
  }

  /**
   * Sends a request, and again after a 401 and after a 403 that asks for more scope: once for each, so that no server
   * can keep the user signing in. If the sign-in fails, the refused exchange's `problem` says why.
   */
  async function send<T extends { exchange?: Exchange }>(server: Server, once: () => Promise<T>, signal?: AbortSignal) {
    const own = session
    const tried = new Set<Challenge['step']>()
    for (;;) {
      const sentWith = token()
      const ending = await once()
      const challenge = challengeIn(ending.exchange)
      if (!challenge || !ending.exchange || own !== session) return ending
      const { id } = ending.exchange
      const giveUp = (problem?: string) => ({ ...ending, exchange: server.wire.amend(id, { problem }) })
      server.wire.amend(id, { oauth: challenge.step })

      // Requests that are refused together share one sign-in.
      if (!own.running && token() === sentWith) {
        const lacksScope = isStrictScopeSuperset(challenge.scope, own.held.tokens?.scope ?? own.held.scope)
        if (tried.has(challenge.step) || (challenge.step === 'step-up' && !lacksScope))
          return giveUp(whyStillRefused(challenge))
        tried.add(challenge.step)
        own.running = run(server, ending.exchange, challenge, signal).finally(() => (own.running = undefined))
      }
      const problem = own.running && (await unlessStopped(own.running, signal).catch(() => STOPPED))
      if (problem) return giveUp(problem)
    }
  }

  return {
    /** The access token, once there is one. */
    token,
    /** Stops a sign-in that is under way, and forgets the tokens and the registration. */
    forget() {
      session.forgotten.abort()
      // A connection that is closing still needs the access token, to end its MCP session.
      const { held } = session
      held.client = undefined
      held.tokens &&= { access_token: held.tokens.access_token, token_type: held.tokens.token_type }
      session = fresh()
    },
    /** What a connection needs. A token goes only to the server that it was issued for. */
    at(server: Server) {
      if ((session.url ??= server.url.href) !== server.url.href) throw new Error('This sign-in is another server’s.')
      const own = session
      return {
        token: () => own.held.tokens?.access_token,
        send: <T extends { exchange?: Exchange }>(once: () => Promise<T>, signal?: AbortSignal) =>
          own === session ? send(server, once, signal) : once(),
      }
    },
  }
}

export type SignedIn = ReturnType<SignIn['at']>

function challengeIn(exchange?: Exchange) {
  const { status, responseHeaders } = exchange?.http ?? {}
  if (status !== 401 && status !== 403) return undefined
  // A masked token is not valid in a header.
  const header = responseHeaders?.['www-authenticate']?.replaceAll('•', '*') ?? ''
  const params = extractWWWAuthenticateParams(new Response(null, { headers: { 'www-authenticate': header } }))
  if (status === 401) return { ...params, step: 'challenge' as const }
  return params.error === 'insufficient_scope' ? { ...params, step: 'step-up' as const } : undefined
}

function whyStillRefused({ step, scope, errorDescription }: Challenge & { errorDescription?: string }) {
  const what =
    step === 'challenge'
      ? 'The server answered 401 to the token that was just issued for it'
      : `The server answered 403: it wants ${scope ? `the scope “${scope}”` : 'more scope'}, and signing in did not satisfy it`
  return `${what}${errorDescription ? `: ${errorDescription}` : '.'}`.slice(0, 500)
}
