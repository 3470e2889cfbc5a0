import { StreamableHTTPClientTransport, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client'
import { parseOrKeep, type Channel } from './channel.ts'
import type { Exchange, ConnectionInfo } from './exchange.ts'
import { recordedFetch, type Fetch } from './recorded-fetch.ts'
import { recordedTransport } from './recorded-transport.ts'
import type { WireLog } from './wire-log.ts'

interface Endpoint {
  url: URL
  token?: string
  fetch: Fetch
}

/** Streamable HTTP, with each exchange tied to the HTTP request that carried it. */
export async function httpChannel(
  wire: WireLog,
  info: ConnectionInfo,
  { url, token, fetch }: Endpoint,
): Promise<Channel> {
  // Mask the token in case a server echoes it. A very short token is left alone, since it would match ordinary text.
  const maskToken = (text: string) => (token && token.length >= 8 ? text.replaceAll(token, '••••') : text)
  /** Frames that were passed to `send` and have not reached `fetch` yet. `fetch` finds its frame by the body. */
  const outgoing: { body: string; text: string; exchange: Exchange }[] = []

  function recordOutgoing(message: unknown, text: string, body = text) {
    const exchange = wire.record(info, 'client', maskToken(text), message)
    outgoing.push({ body, text, exchange })
    return exchange
  }

  const options = {
    requestInit: token ? { headers: { Authorization: `Bearer ${token}` } } : undefined,
    fetch(input: string | URL, init: RequestInit = {}) {
      const index = outgoing.findIndex(({ body }) => body === init.body)
      const [frame] = index < 0 ? [] : outgoing.splice(index, 1)
      const exchange = frame?.exchange ?? wire.recordHttp(info, init.method ?? 'GET')
      return recordedFetch({ wire, exchange, fetch, maskToken }, new URL(input), { ...init, body: frame?.text })
    },
  }
  const transport: Transport & { terminateSession(): Promise<void> } =
    info.revision === '2025-11-25'
      ? (new (await import('@modelcontextprotocol/sdk/client/streamableHttp.js')).StreamableHTTPClientTransport(
          url,
          options,
        ) as never)
      : new StreamableHTTPClientTransport(url, options)

  return {
    info,
    transport: recordedTransport(transport, (from, text, message) =>
      from === 'client' ? recordOutgoing(message, text) : wire.record(info, from, maskToken(text), message),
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
