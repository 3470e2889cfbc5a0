// The HTTP requests of a sign-in. Each is checked, may be paused, and is recorded with its secrets masked.
import type { FetchLike } from '@modelcontextprotocol/client'
import type { ConnectionInfo } from '../exchange.ts'
import { messageOf } from '../failure.ts'
import { recordedFetch, type Fetch } from '../recorded-fetch.ts'
import { unlessStopped } from '../unless-stopped.ts'
import type { WireLog } from '../wire-log.ts'
import { OAUTH_STEPS, type OAuthStep } from './steps.ts'

const ANSWER_MS = 15_000

/** A secret's name and its value, in JSON, a form or a query. In JSON, `code` is the name of an error. */
const SECRET =
  /\b((?:(?:access|refresh|id|registration_access)_token|client_secret|code_verifier)(?:"\s*:\s*"|=)|code=)([^"&#\s]+)/g

export interface Recorder {
  wire: WireLog
  info: ConnectionInfo
  fetch: Fetch
  signal: AbortSignal
  /** The secrets seen so far, in case a server repeats one. */
  secrets: Set<string>
  beforeStep?: (step: OAuthStep, signal: AbortSignal) => unknown
}

/** Metadata is a server's text, and could name a `javascript:` address, or one that sends a token in the clear. */
export function requireSecure(address: string | URL) {
  const url = URL.canParse(address) ? new URL(address) : undefined
  const loopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '')
  if (url && !url.username && !url.password && (url.protocol === 'https:' || (url.protocol === 'http:' && loopback)))
    return url
  const shown = String(address).replace(/\?.*/s, '').slice(0, 100)
  throw new Error(`The sign-in leads to “${shown}”. Only https addresses are used, or http on this computer.`)
}

function whyNoAnswer(step: OAuthStep, url: URL) {
  const origin = globalThis.location?.origin
  const what = `${url.origin}${url.pathname} (${OAUTH_STEPS[step].label.toLowerCase()})`
  return origin
    ? `No readable answer came from ${what}. Check that it is running, and that its CORS settings allow the origin ${origin}.`
    : `No answer came from ${what}. Check that it is running.`
}

export function oauthRequests({ wire, info, fetch, signal, secrets, beforeStep }: Recorder) {
  /** Why the last request got no answer. The SDK reports an unreadable document as a missing one. */
  let unanswered: string | undefined

  function keepSecret(secret: string) {
    // A very short one would match ordinary text.
    if (secret.length < 8 || secrets.has(secret)) return
    secrets.add(secret)
    wire.secrets.addToken(secret)
  }

  function mask(text: string) {
    const named = text.replace(SECRET, (_, name: string, secret: string) => (keepSecret(secret), `${name}••••`))
    return [...secrets].reduce((masked, secret) => masked.replaceAll(secret, '••••'), named)
  }

  async function begin(step: OAuthStep, method: string, text: string) {
    signal.throwIfAborted()
    await unlessStopped(Promise.resolve(beforeStep?.(step, signal)), signal)
    return wire.recordHttp(info, method, mask(text), step)
  }

  /** A `fetch` for the SDK. */
  const fetchFor =
    (stepOf: (init: RequestInit) => OAuthStep): FetchLike =>
    async (address, init = {}) => {
      const url = requireSecure(address)
      const step = stepOf(init)
      const body = init.body as string | URLSearchParams | undefined
      const exchange = await begin(step, init.method ?? 'GET', body?.toString() ?? '')
      const timeout = AbortSignal.timeout(ANSWER_MS)
      const send: Fetch = (to, options) => fetch(to, { ...options, signal: AbortSignal.any([signal, timeout]) })
      const recording = { wire, exchange, fetch: send, maskToken: mask, onFrame() {}, onEnd() {} }
      unanswered = undefined
      try {
        const response = await recordedFetch(recording, url, { ...init, signal })
        wire.settle(exchange.id, 'http-error', 'It answered with a redirect or a stream, where JSON was due.')
        return response
      } catch (cause) {
        signal.throwIfAborted()
        unanswered = timeout.aborted
          ? `${url.origin}${url.pathname} did not answer within ${ANSWER_MS / 1000} s.`
          : cause instanceof TypeError
            ? whyNoAnswer(step, url)
            : messageOf(cause)
        wire.settle(exchange.id, 'unanswered', unanswered)
        // After a TypeError, the SDK tries again without the header that CORS may have refused.
        throw new (cause instanceof TypeError ? TypeError : Error)(unanswered, { cause })
      }
    }

  /** The user's browser makes this request, so the host sees only the address that it comes back to. */
  async function visit<T>(url: URL, go: () => Promise<URL>, read: (redirect: URL) => T) {
    const { id } = await begin('authorize', 'GET', url.search.slice(1))
    const http = { method: 'GET', url: url.origin + url.pathname, requestHeaders: {} }
    wire.amend(id, { http })
    let redirect: URL | undefined
    try {
      redirect = await unlessStopped(go(), signal)
      wire.amend(id, { http: { ...http, body: mask(redirect.href) } })
      const result = read(redirect)
      wire.settle(id, 'ok')
      return result
    } catch (error) {
      wire.settle(id, redirect ? 'http-error' : 'cancelled', mask(messageOf(error)))
      throw error
    }
  }

  return { fetchFor, visit, mask, keepSecret, unanswered: () => unanswered }
}

export type OAuthRequests = ReturnType<typeof oauthRequests>
