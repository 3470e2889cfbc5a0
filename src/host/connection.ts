import type { CompleteRequest, Progress } from '@modelcontextprotocol/client'
import type { McpRequest, Listing, Reply } from './request.ts'
import type { Channel } from './channel.ts'
import { connectClient, type AnyClient, type ClientHandlers } from './clients.ts'
import type { Exchange, ConnectionInfo } from './exchange.ts'
import { toFailure } from './failure.ts'
import { readListing } from './listing.ts'
import { waitForReply } from './wait-for-reply.ts'
import type { WireLog } from './wire-log.ts'

export interface McpRequestOptions {
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** One client, talking to one server. A host holds one of these for each. */
export interface Connection {
  info: ConnectionInfo
  list(): Promise<Listing>
  request(request: McpRequest, options?: McpRequestOptions): Promise<Reply>
  complete(ref: CompleteRequest['params']['ref'], name: string, value: string): Promise<string[]>
  /** Sends the text as it is. Resolves with its exchange when the reply comes, or when the wait for one times out. */
  sendRaw(text: string): Promise<Exchange>
  close(): Promise<void>
}

// The SDKs give up after a minute, which Postgres's download can outlast on poor Wi-Fi.
const REQUEST_TIMEOUT_MS = 30 * 60_000

const CLOSED_MESSAGE =
  'The host hung up before the reply came, as it does when the revision, transport, caller or server code changes.'

export async function openConnection(
  wire: WireLog,
  channel: Channel,
  handlers: ClientHandlers = {},
): Promise<Connection> {
  const { info } = channel
  const { onElicit } = handlers
  // In 2026-07-28 no request is open during an elicitation, so closing the client would not abort it. This signal does.
  const closing = new AbortController()
  let closed = false
  const client = await connectClient(info.revision, channel.transport, {
    ...handlers,
    onElicit: onElicit && ((question, signal) => onElicit(question, AbortSignal.any([signal, closing.signal]))),
  })

  return {
    info,
    list: () => readListing(client),
    async request(request, options = {}) {
      try {
        return await send(client, request, options)
      } catch (error) {
        if (options.signal?.aborted) return { is: 'cancelled' }
        return closed ? { is: 'failed', message: CLOSED_MESSAGE } : toFailure(error)
      }
    },
    async complete(ref, name, value) {
      if (!client.getServerCapabilities()?.completions) return []
      // Completion is optional, so a failure gives no suggestions. Traffic shows the error.
      const result = await client.complete({ ref, argument: { name, value } }).catch(() => undefined)
      return result?.completion.values ?? []
    },
    sendRaw: (text) => waitForReply(wire, channel.sendRaw(text)),
    async close() {
      closed = true
      await channel.terminateSession?.().catch(() => {})
      await client.close()
      closing.abort()
      wire.markClosed(info)
    },
  }
}

async function send(
  client: AnyClient,
  { kind, name, args }: McpRequest,
  { signal, onProgress }: McpRequestOptions,
): Promise<Reply> {
  const options = { signal, onprogress: onProgress, timeout: REQUEST_TIMEOUT_MS }
  switch (kind) {
    case 'tool':
      return { is: kind, result: await client.callTool({ name, arguments: args }, options) }
    case 'resource':
      return { is: kind, result: await client.readResource({ uri: name }, { ...options, cacheMode: 'refresh' }) }
    case 'prompt':
      return { is: kind, result: await client.getPrompt({ name, arguments: args as Record<string, string> }, options) }
  }
}
