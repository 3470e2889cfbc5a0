import type { ClientHandlers } from '../host/clients.ts'
import { openConnection, type Connection } from '../host/connection.ts'
import { hasSessions, type ConnectionInfo, type Revision } from '../host/exchange.ts'
import { messageOf } from '../host/failure.ts'
import { httpChannel } from '../host/http-channel.ts'
import type { SignIn } from '../host/oauth/sign-in.ts'
import type { Fetch } from '../host/recorded-fetch.ts'
import { describeFailure, readAnswer } from '../host/read-reply.ts'
import { specFault } from '../host/spec-check.ts'
import type { Ending } from '../host/tracked-request.ts'
import type { WireLog } from '../host/wire-log.ts'
import { parseUrl } from './address.ts'
import { whyUnreachable } from './unreachable.ts'

const CONNECT_MS = 10_000

/** Why the handshake failed, going by its frames and HTTP status. */
function explainFailure(handshake: Ending, url: URL, connectMs: number) {
  const lastStatus = handshake.exchange?.http?.status
  if (lastStatus === undefined)
    return handshake.exchange?.problem ?? `${url.origin} did not answer within ${connectMs / 1000} s.`
  if (handshake.exchange?.oauth && handshake.exchange.problem) return handshake.exchange.problem
  if (lastStatus === 401) return 'The server answered 401: it wants a bearer token, or does not accept this one.'
  if (lastStatus === 403) return 'The server answered 403: it refuses this token, or requests from this origin.'
  if (lastStatus === 404 || lastStatus === 405)
    return `The server answered ${lastStatus}. Check the path, which is often /mcp. The deprecated HTTP+SSE transport is not supported.`
  const answer = readAnswer(handshake)
  const reason =
    answer.is === 'result'
      ? (specFault('InitializeResult', answer.result) ?? handshake.thrown?.slice(0, 300))
      : describeFailure(answer)
  return `${url.origin} did not answer as an MCP server does. ${reason}`
}

/** Any Streamable HTTP server. One that doesn't speak 2026-07-28 is tried again in 2025-11-25. */
export async function connectRemote(
  wire: WireLog,
  newLine: (revision: Revision) => ConnectionInfo,
  target: { url: string; token?: string; revision: Revision; signIn?: SignIn; fetch?: Fetch },
  hooks: ClientHandlers,
  connectMs = CONNECT_MS,
) {
  const url = parseUrl(target.url)
  wire.secrets.addToken(target.token)
  wire.secrets.addUrl(url)
  let handshake: Ending = {}
  const { token, signIn, fetch = globalThis.fetch } = target
  const anonymously: Fetch = (address, init) =>
    fetch(address, { ...init, credentials: 'omit', referrerPolicy: 'no-referrer' })
  const signedIn = signIn?.at({ wire, url, fetch: anonymously })
  const send = (address: URL, init: RequestInit) =>
    anonymously(address, init).catch((cause: unknown) => {
      throw init.signal?.aborted ? cause : new Error(whyUnreachable(url), { cause })
    })

  async function attempt(revision: Revision) {
    const channel = await httpChannel(wire, newLine(revision), { url, token, signedIn, fetch: send })
    const hangUp = () => void channel.transport.close()
    const timer = setTimeout(hangUp, connectMs)
    const unsubscribe = wire.subscribe((exchange, response) => {
      if (exchange?.connection !== channel.info.connection) return
      const opens = exchange.method === (hasSessions(revision) ? 'initialize' : 'server/discover')
      if (!opens && !(exchange.method === 'notifications/initialized' && exchange.http?.status === 401)) return
      handshake = { exchange, response: response ?? (exchange.response && handshake.response) }
      if (exchange.status === 'unanswered') hangUp()
    })
    try {
      return await openConnection(wire, channel, hooks)
    } finally {
      clearTimeout(timer)
      unsubscribe()
    }
  }

  async function connect(): Promise<Ending & { connection?: Connection; cause?: unknown }> {
    try {
      const connection = await attempt(target.revision).catch((error: unknown) => {
        if (target.revision === '2025-11-25' || handshake.exchange?.http?.status === 401) throw error
        return attempt('2025-11-25')
      })
      return { connection }
    } catch (cause) {
      return { ...handshake, thrown: messageOf(cause), cause }
    }
  }

  const { connection, cause, ...failed } = await (signedIn?.send(connect) ?? connect())
  if (connection) return connection
  throw new Error(explainFailure(failed, url, connectMs), { cause })
}
