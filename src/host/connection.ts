import type { CompleteRequest, Progress } from '@modelcontextprotocol/client'
import type { Ask, Listing, Reply } from './ask.ts'
import type { Channel } from './channel.ts'
import { connectClient, type AnyClient, type Hooks } from './clients.ts'
import type { Exchange, Line } from './exchange.ts'
import { toFailure } from './failure.ts'
import { readListing } from './listing.ts'
import { outcomeOf } from './raw.ts'
import type { WireLog } from './wire-log.ts'

export interface AskOptions {
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** One client, talking to one server. A host holds one of these for each. */
export interface Connection {
  line: Line
  list(): Promise<Listing>
  ask(ask: Ask, options?: AskOptions): Promise<Reply>
  complete(ref: CompleteRequest['params']['ref'], name: string, value: string): Promise<string[]>
  /** Puts the text on the transport as it is. Resolves with its exchange once that is answered, or has met silence. */
  sendRaw(text: string): Promise<Exchange>
  close(): Promise<void>
}

// The SDKs give up after a minute, which Postgres's download can outlast on poor Wi-Fi.
const PATIENCE_MS = 30 * 60_000

const HUNG_UP =
  'The host hung up before the reply came, as it does when the revision, transport, caller or server code changes.'

export async function openConnection(wire: WireLog, channel: Channel, hooks: Hooks = {}): Promise<Connection> {
  const { line } = channel
  const { onElicit } = hooks
  // In 2026-07-28 no request is open while the user thinks, so the SDK has none to abort on closing.
  const closing = new AbortController()
  let hungUp = false
  const client = await connectClient(line.revision, channel.transport, {
    ...hooks,
    onElicit: onElicit && ((question, signal) => onElicit(question, AbortSignal.any([signal, closing.signal]))),
  })

  return {
    line,
    list: () => readListing(client),
    async ask(ask, options = {}) {
      try {
        return await send(client, ask, options)
      } catch (error) {
        if (options.signal?.aborted) return { is: 'cancelled' }
        return hungUp ? { is: 'failed', message: HUNG_UP } : toFailure(error)
      }
    },
    async complete(ref, name, value) {
      if (!client.getServerCapabilities()?.completions) return []
      // Suggestions are a courtesy. Traffic shows why they failed.
      const result = await client.complete({ ref, argument: { name, value } }).catch(() => undefined)
      return result?.completion.values ?? []
    },
    sendRaw: (text) => outcomeOf(wire, channel.inject(text)),
    async close() {
      hungUp = true
      await channel.leave?.().catch(() => {})
      await client.close()
      closing.abort()
      wire.hangUp(line)
    },
  }
}

async function send(client: AnyClient, { kind, name, args }: Ask, { signal, onProgress }: AskOptions): Promise<Reply> {
  const options = { signal, onprogress: onProgress, timeout: PATIENCE_MS }
  switch (kind) {
    case 'tool':
      return { is: kind, result: await client.callTool({ name, arguments: args }, options) }
    case 'resource':
      return { is: kind, result: await client.readResource({ uri: name }, { ...options, cacheMode: 'refresh' }) }
    case 'prompt':
      return { is: kind, result: await client.getPrompt({ name, arguments: args as Record<string, string> }, options) }
  }
}
