import { StreamableHTTPClientTransport, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client'
import { parseOrKeep, type Channel } from './channel.ts'
import { hasSessions, type Exchange, type ConnectionInfo } from './exchange.ts'
import { parseJson } from './json.ts'
import type { SignedIn } from './oauth/sign-in.ts'
import { isRedirect, recordedFetch, type Fetch, type ResponseEnd } from './recorded-fetch.ts'
import { recordedTransport } from './recorded-transport.ts'
import type { WireLog } from './wire-log.ts'

interface Endpoint {
  url: URL
  token?: string
  signedIn?: SignedIn
  fetch: Fetch
}

/** Streamable HTTP, with each exchange tied to the HTTP request that carried it. */
export async function httpChannel(
  wire: WireLog,
  info: ConnectionInfo,
  { url, token, signedIn, fetch }: Endpoint,
): Promise<Channel> {
  const sentTokens = new Set<string>()
  // Mask a token in case a server echoes it. A very short token is left alone, since it would match ordinary text.
  const maskToken = (text: string) =>
    [...sentTokens].reduce((masked, sent) => (sent.length >= 8 ? masked.replaceAll(sent, '••••') : masked), text)
  function currentToken() {
    const current = signedIn?.token() ?? token
    if (current) sentTokens.add(current)
    return current
  }
  currentToken()
  /** Frames that were passed to `send` and have not reached `fetch` yet. `fetch` finds its frame by the body. */
  const outgoing: { body: string; text: string; exchange: Exchange; raw: boolean }[] = []
  /** For the last event id of each stream that may be resumed, the exchange that it was carrying. */
  const resumable = new Map<string, number>()
  let flooded = false

  function recordOutgoing(message: unknown, text: string, rawBody?: string) {
    const exchange = wire.record(info, 'client', maskToken(text), message)
    outgoing.push({ body: rawBody ?? text, text, exchange, raw: rawBody !== undefined })
    return exchange
  }

  async function send(address: URL, init: RequestInit) {
    const index = outgoing.findIndex(({ body }) => body === init.body)
    const [frame] = index < 0 ? [] : outgoing.splice(index, 1)
    const headers = new Headers(init.headers)
    const bearer = currentToken()
    if (bearer) headers.set('authorization', `Bearer ${bearer}`)
    const resumed = resumable.get(headers.get('last-event-id') ?? '')
    // The SDKs reopen a stream even when nothing more is wanted from it.
    if (init.method === 'GET' && (resumed ? wire.get(resumed)?.status !== 'waiting' : flooded))
      throw new Error('This stream is not opened again.')

    const exchange = frame?.exchange ?? wire.recordHttp(info, init.method ?? 'GET')
    // A new session starts without the headers of the one that was lost.
    if (exchange.method === 'initialize' && !frame?.raw)
      for (const name of ['mcp-session-id', 'mcp-protocol-version']) headers.delete(name)

    function onEnd({ problem, resumeFrom, tooLarge }: ResponseEnd) {
      const isCall = resumed !== undefined || (exchange.kind === 'request' && exchange.status === 'waiting')
      if (tooLarge && !isCall) flooded = true
      if (resumed) wire.settle(exchange.id, 'unanswered')
      const id = resumed ?? exchange.id
      if (isCall && resumeFrom && !wire.get(id)?.response) resumable.set(resumeFrom, id)
      else wire.settle(id, 'unanswered', isCall || tooLarge ? problem : undefined)
    }
    function onFrame(text: string, message: unknown) {
      const masked = maskToken(text)
      // Results are read from this message, and go on to a model.
      wire.record(info, 'server', masked, masked === text ? message : (parseJson(masked) ?? message))
    }
    const recording = { wire, exchange, fetch, maskToken, onFrame, onEnd }
    const response = await recordedFetch(recording, address, { ...init, headers, body: frame?.text })
    // If the SDK follows a redirect, it sends the same frame again.
    if (frame && isRedirect(response)) outgoing.push(frame)
    return response
  }

  const options = { fetch: (input: string | URL, init: RequestInit = {}) => send(new URL(input), init) }
  const transport: Transport & { terminateSession(): Promise<void> } = hasSessions(info.revision)
    ? (new (await import('@modelcontextprotocol/sdk/client/streamableHttp.js')).StreamableHTTPClientTransport(
        url,
        options,
      ) as never)
    : new StreamableHTTPClientTransport(url, options)

  return {
    info,
    signedIn,
    // The server's frames are recorded from the response's bytes.
    transport: recordedTransport(transport, (from, text, message) =>
      from === 'client' ? recordOutgoing(message, text) : undefined,
    ),
    sendRaw(text) {
      const parsed = parseOrKeep(text)
      // The transport builds the headers from the parsed message. The raw text then replaces the body.
      const message = (typeof parsed === 'object' && parsed !== null ? parsed : {}) as JSONRPCMessage
      const exchange = recordOutgoing(parsed, text, JSON.stringify(message))
      // The failure is recorded on the exchange.
      transport.send(message).catch(() => {})
      return exchange
    },
    terminateSession: () => transport.terminateSession(),
  }
}
