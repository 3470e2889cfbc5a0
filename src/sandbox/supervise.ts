import { parseJSONRPCMessage, type RequestId, type Transport } from '@modelcontextprotocol/server'
import type { Database } from '../db/database.ts'
import type { Observe } from '../servers/guards/log-calls.ts'
import { createFloodLimit } from './flood-limit.ts'
import { answerDbCall } from './db-calls.ts'
import { LogEntry, FromSandbox, SANDBOX_LIMITS, type ConsoleLine, type ToSandbox } from './messages.ts'
import { CodeError, type Problem } from './problem.ts'

/** What the playground gives a server when it launches it. */
export interface LaunchContext {
  db: Database
  token?: string
  observe: Observe
}

export interface Listeners {
  onConsole?: (line: ConsoleLine) => void
  onProblem?: (problem: Problem) => void
}

/** A worker in which `runServer` listens on the other end of `port`. */
export interface SandboxWorker {
  port: MessagePort
  end(): void
}

const { busyMs, startMs, codeChars } = SANDBOX_LIMITS
const HEARTBEAT_MS = 250

/** The page's end of the port. It validates every message, and ends the worker if the code hangs or floods it. */
export function supervise(
  { port, end }: SandboxWorker,
  code: string,
  context: LaunchContext,
  listeners: Listeners = {},
) {
  return new Promise<Transport>((resolve, reject) => {
    const post = (message: ToSandbox) => port.postMessage(message)
    const floodLimit = createFloodLimit()
    const queries = new Map<number, AbortController>()
    const requests = new Map<RequestId | undefined, { resolve(): void; reject(error: Error): void }>()
    let ended: Error | undefined
    let loopLine: number | undefined
    // These count heartbeats, not clock time, so that a stalled or sleeping page doesn't make the server look hung.
    let [started, pinged, silentMs, startingMs] = [false, false, 0, 0]

    const heartbeat = setInterval(() => {
      if (!started && queries.size === 0) startingMs += HEARTBEAT_MS
      if ((silentMs += HEARTBEAT_MS) > busyMs)
        return kill(
          new CodeError(
            `The server was stopped: it was busy for ${busyMs / 1000} s without a pause. Is there an endless loop?`,
            loopLine,
          ),
        )
      if (startingMs > startMs)
        return kill(
          new CodeError(
            `The server was stopped: it had not started after ${startMs / 1000} s. Does an await never end?`,
            loopLine,
          ),
        )
      if (!pinged) post({ is: 'ping' })
      pinged = true
    }, HEARTBEAT_MS)

    function shutDown(reason: Error) {
      ended = reason
      clearInterval(heartbeat)
      port.onmessage = null
      port.close()
      end()
      for (const query of queries.values()) query.abort()
    }

    function kill(error: CodeError) {
      if (ended) return
      shutDown(error)
      reject(error)
      for (const request of requests.values()) request.reject(error)
      listeners.onProblem?.({ message: error.message, line: error.line, fatal: true })
    }

    const transport: Transport = {
      start: async () => {},
      // Sending a request resolves only when it is answered.
      // That lets `kill` fail the call without faking an error frame.
      async send(frame) {
        if (ended) throw ended
        post({ is: 'frame', frame })
        const { id, method } = Object(frame) as { id?: RequestId; method?: unknown }
        if (id === undefined || typeof method !== 'string' || method === 'subscriptions/listen') return
        // List calls don't reset the limit, because a server can trigger them itself by announcing a change.
        if (!method.endsWith('/list')) floodLimit.reset()
        await new Promise<void>((resolve, reject) => requests.set(id, { resolve, reject }))
      },
      async close() {
        if (!ended) shutDown(new Error('The connection is closed.'))
        // Wait a tick, so that pending calls fail with the reason for a kill rather than with "connection closed".
        await new Promise((resolve) => setTimeout(resolve))
        transport.onclose?.()
      },
    }

    function receive(message: FromSandbox) {
      if (message.is === 'pong' && pinged) return void ([pinged, silentMs] = [false, 0])
      if (message.is === 'frame') {
        const frame = parseJSONRPCMessage(message.frame)
        const request = 'method' in frame ? undefined : requests.get(frame.id)
        if (request && 'id' in frame) requests.delete(frame.id)
        else floodLimit.countMessage(message, loopLine)
        transport.onmessage?.(frame)
        return request?.resolve()
      }

      floodLimit.countMessage(message, loopLine)
      switch (message.is) {
        case 'started':
          started = true
          return resolve(transport)
        case 'looping':
          return void (loopLine = message.line)
        case 'console':
          return listeners.onConsole?.(message)
        case 'problem':
          if (message.fatal) throw new CodeError(message.message, message.line)
          return listeners.onProblem?.(message)
        case 'log': {
          const { data } = LogEntry.safeParse(message.entry)
          if (data) return context.observe(data)
          return listeners.onProblem?.({ message: 'log takes only the entries of logCalls(log).', fatal: false })
        }
        case 'abort':
          return queries.get(message.id)?.abort()
        case 'db': {
          if (queries.has(message.id)) throw new Error('That id is in use.')
          const query = new AbortController()
          queries.set(message.id, query)
          void answerDbCall(context.db, message.id, message.call, query.signal).then((answer) => {
            queries.delete(message.id)
            post(answer)
          })
        }
      }
    }

    port.onmessage = ({ data }: MessageEvent<unknown>) => {
      try {
        if (typeof data !== 'string') throw new Error('A message from the sandbox must be text.')
        floodLimit.countSize(data)
        const message = FromSandbox.parse(JSON.parse(data))
        receive(message)
        // The worker answered a ping, so the last loop that it reported is not hanging.
        if (message.is === 'pong' && started) loopLine = undefined
      } catch (error) {
        kill(error instanceof CodeError ? error : new CodeError('The server was stopped: it sent a malformed message.'))
      }
    }

    if (code.length > codeChars) kill(new CodeError(`The code is over the limit of ${codeChars / 1000} kB.`))
    else post({ is: 'start', code, token: context.token })
  })
}
