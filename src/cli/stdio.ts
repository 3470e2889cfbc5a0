import { PassThrough } from 'node:stream'
import { isJSONRPCRequest, ProtocolErrorCode, type JSONRPCMessage } from '@modelcontextprotocol/server'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { JSON_LIMITS } from '../json-limits.ts'
import type { Service } from '../servers/service.ts'
import { refusalOf } from '../servers/transports/message-limits.ts'
import { serveStream } from '../servers/transports/stream.ts'
import { splitLines } from './lines.ts'
import { log } from './log.ts'

/** Long enough for Postgres to start and for one statement to reach its time limit. */
const DRAIN_TIMEOUT_MS = 15_000
/** When this much output is waiting for the host to read it, no more requests are read. */
const MAX_UNREAD_BYTES = 10_000_000

export function serveOnStdio(service: Service, session: Parameters<Service['open']>[0]) {
  // Each answer that waits for a slow reader adds a listener, and Node's warning of that would break the JSON log.
  process.stdout.setMaxListeners(0)
  const input = new PassThrough()
  const transport = new DrainingTransport(input, process.stdout)
  const server = serveStream(service, session, transport)

  // The SDK closes the connection on a message that is too long, so each line is checked before the SDK sees it.
  const read = splitLines(JSON_LIMITS.length, (line) => {
    const message = refusalOf(line)
    if (!message) return void input.write(`${line}\n`)
    log('error', { message })
    const error = { code: ProtocolErrorCode.InvalidRequest, message }
    transport.send({ jsonrpc: '2.0', id: requestIdOf(line), error }).catch(() => {})
  })

  const ended = new Promise<void>((resolve, reject) => {
    transport.onbroken = reject
    process.stdin.on('data', (bytes: Buffer) => {
      read(bytes)
      if (process.stdout.writableLength > MAX_UNREAD_BYTES) process.stdin.pause()
    })
    process.stdout.on('drain', () => process.stdin.resume())
    process.stdin.on('error', reject).on('end', () => {
      read(Buffer.from('\n'))
      setImmediate(() => transport.whenAnswered(resolve))
      setTimeout(resolve, DRAIN_TIMEOUT_MS).unref()
    })
  })
  return {
    address: 'stdio',
    ended,
    async close() {
      process.stdin.destroy()
      await server.close()
    },
  }
}

/** With the id, the client can fail the right call instead of waiting for it. */
function requestIdOf(line: string) {
  try {
    const message: unknown = JSON.parse(line)
    return isJSONRPCRequest(message) ? message.id : undefined
  } catch {
    return undefined
  }
}

/**
 * Tracks unanswered requests, so that the server can finish them after stdin ends. The SDK's own transport drops them,
 * and `echo … | mcp-playground serve` would print nothing.
 */
class DrainingTransport extends StdioServerTransport {
  onbroken?: (error: Error) => void
  #unanswered = new Set<unknown>()
  #onAnswered?: () => void
  #lastError?: Error

  whenAnswered(then: () => void) {
    this.#onAnswered = then
    if (this.#unanswered.size === 0) then()
  }

  override start() {
    const { onmessage, onerror } = this
    this.onmessage = (message) => {
      if ('method' in message) {
        if (message.method === 'notifications/cancelled') this.#markAnswered(message.params?.requestId)
        // A subscription is a request that is never answered.
        else if ('id' in message && message.method !== 'subscriptions/listen') this.#unanswered.add(message.id)
      }
      onmessage?.(message)
    }
    this.onerror = (error) => {
      this.#lastError = error
      log('error', { message: error.message.slice(0, 500) })
      onerror?.(error)
    }
    return super.start()
  }

  override async send(message: JSONRPCMessage) {
    await super.send(message)
    if (!('method' in message)) this.#markAnswered(message.id)
  }

  /** The SDK closes by itself when stdout breaks. */
  override async close() {
    this.onbroken?.(new Error(`The connection closed: ${this.#lastError?.message ?? 'no reason was given'}.`))
    await super.close()
  }

  #markAnswered(id: unknown) {
    this.#unanswered.delete(id)
    if (this.#unanswered.size === 0) this.#onAnswered?.()
  }
}
