import type { CompleteRequest, Progress, RequestOptions, Tool } from '@modelcontextprotocol/client'
import type { McpRequest, Listing, Reply } from './request.ts'
import type { Channel } from './channel.ts'
import { connectClient, type AnyClient, type ClientHandlers } from './clients.ts'
import { hasSessions, type Exchange, type ConnectionInfo } from './exchange.ts'
import { isRecord } from './json.ts'
import { readListing } from './listing.ts'
import { outputFaults } from './output-check.ts'
import { readAnswer, readReply } from './read-reply.ts'
import { trackRequest } from './tracked-request.ts'
import { waitForReply } from './wait-for-reply.ts'
import type { WireLog } from './wire-log.ts'

export interface McpRequestOptions {
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** One client, talking to one server. A host holds one of these for each. */
export interface Connection {
  info: ConnectionInfo
  /** The SDK's own client, which caches lists and resources. The methods below always ask the server. */
  client?: AnyClient
  /** With `only`, it asks afresh for the instructions and the tools, and leaves the other lists empty. */
  list(options?: { only?: 'definitions'; signal?: AbortSignal }): Promise<Listing>
  request(request: McpRequest, options?: McpRequestOptions): Promise<Reply>
  complete(ref: CompleteRequest['params']['ref'], name: string, value: string): Promise<string[]>
  /** Sends the text as it is. Resolves with its exchange when the reply comes, or when the wait for one times out. */
  sendRaw(text: string): Promise<Exchange>
  /** Whether the server's process has been stopped, if the host started one. */
  isStopped?(): boolean
  close(): Promise<void>
}

// The SDKs give up after a minute, which Postgres's download can outlast on poor Wi-Fi.
const REQUEST_TIMEOUT_MS = 30 * 60_000

const METHODS = { tool: 'tools/call', resource: 'resources/read', prompt: 'prompts/get' }

const CLOSED_MESSAGE =
  'The host hung up before the reply came, as it does when the revision, transport, caller or server code changes.'

export async function openConnection(
  wire: WireLog,
  channel: Channel,
  handlers: ClientHandlers = {},
  /** Gives each request its `_meta`. */
  meta?: () => object,
): Promise<Connection> {
  const { info } = channel
  const { onElicit } = handlers
  // In 2026-07-28 no request is open during an elicitation, so closing the client would not abort it. This signal does.
  const closing = new AbortController()
  let closed = false
  const stopWatching = followRevision(wire, info)
  const client = await connectClient(info.revision, channel.transport, {
    ...handlers,
    onElicit: onElicit && ((question, signal) => onElicit(question, AbortSignal.any([signal, closing.signal]))),
  }).finally(stopWatching)

  let server = { capabilities: client.getServerCapabilities() ?? {}, instructions: client.getInstructions() }
  let tools: Tool[] = []
  /** Requests that find the same session gone share one new `initialize`. */
  let renewal: { lost: string; done: Promise<boolean> } | undefined

  async function startSession() {
    const result = await client.reinitialize?.().catch(() => undefined)
    if (result) {
      server = { capabilities: result.capabilities, instructions: result.instructions }
      info.revision = result.protocolVersion
      handlers.onNewSession?.()
    } else renewal = undefined
    return result !== undefined
  }

  async function ask(method: string, params: object, options: RequestOptions = {}, tool?: Tool) {
    async function sendOnce() {
      const ending = await trackRequest(wire, channel.transport, (tag) =>
        client.send(method, { ...params, ...(meta && { _meta: meta() }), ...tag }, options, tool),
      )
      if (ending.exchange) wire.settle(ending.exchange.id, options.signal?.aborted ? 'cancelled' : 'unanswered')
      return ending
    }
    const send = () =>
      channel.signedIn?.send(sendOnce, AbortSignal.any([closing.signal, options.signal ?? closing.signal])) ??
      sendOnce()
    const ending = await send()
    const lost = lostSession(ending.exchange)
    if (!lost || closed) return ending
    if (renewal?.lost !== lost) renewal = { lost, done: startSession() }
    // The server refused the request unread, so it is safe to repeat.
    return (await renewal.done) ? send() : ending
  }

  async function rediscover(signal?: AbortSignal) {
    const answer = readAnswer(await ask('server/discover', {}, { signal }))
    const instructions = answer.is === 'result' && answer.result.instructions
    if (typeof instructions === 'string') server.instructions = instructions
  }

  return {
    info,
    client,
    async list({ only, signal } = {}) {
      const wanted = only ? { tools: server.capabilities.tools } : server.capabilities
      const [listing] = await Promise.all([
        readListing(info, wanted, (method, params) => ask(method, params, { signal })),
        // A session's instructions come with `initialize`, and so can change only with a new session.
        only && !hasSessions(info.revision) && rediscover(signal),
      ])
      tools = listing.tools
      return { instructions: server.instructions, ...listing }
    },
    async request({ kind, name, args }, { signal, onProgress } = {}) {
      const tool = kind === 'tool' ? tools.find((listed) => listed.name === name) : undefined
      const params = kind === 'resource' ? { uri: name } : { name, arguments: args }
      const ending = await ask(
        METHODS[kind],
        params,
        { signal, onprogress: onProgress, timeout: REQUEST_TIMEOUT_MS },
        tool,
      )
      const reply = readReply(kind, ending, (result) => outputFaults(tool, result))
      if (ending.exchange && 'warnings' in reply && reply.warnings?.length)
        wire.amend(ending.exchange.id, { problem: reply.warnings.join(' ') })
      if (signal?.aborted && ending.thrown !== undefined) return { is: 'cancelled' }
      return closed && reply.is === 'failed' ? { is: 'failed', message: CLOSED_MESSAGE } : reply
    },
    async complete(ref, name, value) {
      if (!server.capabilities.completions) return []
      // Completion is optional, so a failure gives no suggestions. Traffic shows the error.
      const answer = readAnswer(await ask('completion/complete', { ref, argument: { name, value } }))
      const values = answer.is === 'result' && isRecord(answer.result.completion) && answer.result.completion.values
      return Array.isArray(values) ? values.filter((each) => typeof each === 'string') : []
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

/** The channel shares `info`, so every frame after `initialize` is labelled with the revision that the server chose. */
export const followRevision = (wire: WireLog, info: ConnectionInfo) =>
  wire.subscribe((exchange, response) => {
    if (exchange?.connection !== info.connection || exchange.method !== 'initialize') return
    const agreed = isRecord(response) && isRecord(response.result) && response.result.protocolVersion
    if (typeof agreed === 'string') wire.amend(exchange.id, { revision: (info.revision = agreed.slice(0, 100)) })
  })

/** The id of the session that the server no longer knows. The specification says 404, but many servers say 400. */
function lostSession(exchange?: Exchange) {
  const { status, body = '', requestHeaders } = exchange?.http ?? {}
  return status === 404 || (status === 400 && /session/i.test(body)) ? requestHeaders?.['mcp-session-id'] : undefined
}
