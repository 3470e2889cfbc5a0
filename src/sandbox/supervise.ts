import {
  isJSONRPCRequest,
  isSpecType,
  parseJSONRPCMessage,
  type RequestId,
  type Transport,
} from '@modelcontextprotocol/server'
import type { Database } from '../db/database.ts'
import { pastJsonLimits } from '../json-limits.ts'
import type { Observe } from '../servers/middleware/log-calls.ts'
import { createFloodLimit } from './flood-limit.ts'
import { answerDbCall } from './db-calls.ts'
import { LogEntry, FromSandbox, SANDBOX_LIMITS, type ConsoleLine, type ToSandbox } from './messages.ts'
import { CodeError, type Problem } from './problem.ts'
import { createServerConnections, type OtherServers } from './server-connections.ts'
import { createTimeLimit, notAnswered, notStarted } from './time-limit.ts'

/** What the playground gives a server when it launches it. */
export interface LaunchContext extends OtherServers {
  db: Database
  token?: string
  observe: Observe
  /** Told when the server has been stopped, and will answer nothing more. */
  onStopped?: () => void
}

export interface Listeners {
  onConsole?: (line: ConsoleLine) => void
  onProblem?: (problem: Problem) => void
  /** Stops the server. */
  signal?: AbortSignal
}

/** A worker in which `runServer` listens on the other end of `port`. */
export interface SandboxWorker {
  port: MessagePort
  end(): void
  /** The SDK's client, for code that imports it. */
  clientScript?: string
}

interface OpenRequest {
  /** The tool, prompt or method that was asked for. */
  subject: string
  progressToken?: unknown
  limit: ReturnType<typeof createTimeLimit>
  resolve(): void
  reject(error: Error): void
}

const { busyMs, codeChars } = SANDBOX_LIMITS
const HEARTBEAT_MS = 250
/** How long after its last report a loop is taken to be still running. */
const LOOP_MS = 1_000

/** The page's end of the port. It validates every message, and ends the worker if the code hangs or floods it, or if a call is cancelled. */
export function supervise(
  { port, end, clientScript }: SandboxWorker,
  code: string,
  context: LaunchContext,
  listeners: Listeners = {},
) {
  return new Promise<Transport>((resolve, reject) => {
    const post = (message: ToSandbox) => port.postMessage(message)
    const floodLimit = createFloodLimit()
    const queries = new Map<number, AbortController>()
    const requests = new Map<RequestId | undefined, OpenRequest>()
    /** The server's own requests, such as a question to the user, that the client has yet to answer. */
    const questions = new Set<unknown>()
    let starting: OpenRequest['limit'] | undefined = createTimeLimit()
    let ended: Error | undefined
    let loopLine: number | undefined
    let sinceCancelMs: number | undefined
    // These count heartbeats, not clock time, so that a stalled or sleeping page doesn't make the server look hung.
    let [pinged, silentMs, dbWaitMs, sinceLoopMs] = [false, 0, 0, 0]
    const servers = createServerConnections(context, post, () => (dbWaitMs = 0))

    /** Counts one heartbeat, and returns the reason to stop the server, if there is one. */
    function tick() {
      sinceLoopMs += HEARTBEAT_MS
      dbWaitMs = queries.size > 0 || servers.isWaiting() ? dbWaitMs + HEARTBEAT_MS : 0
      if ((silentMs += HEARTBEAT_MS) > busyMs)
        return `The server was stopped: it was busy for ${busyMs / 1000} s without a pause. Is there an endless loop?`
      // Code can ignore a cancellation, and only ending its worker frees what it holds.
      // It first gets a heartbeat to react, and other calls get to finish.
      if (sinceCancelMs !== undefined && (sinceCancelMs += HEARTBEAT_MS) > HEARTBEAT_MS && requests.size === 0)
        return 'The server was stopped: a call was cancelled, and its code might have kept running.'
      const late = starting?.add(HEARTBEAT_MS, dbWaitMs)
      if (late) return notStarted(late)
      if (questions.size > 0) return undefined
      for (const { subject, limit } of requests.values()) {
        const late = limit.add(HEARTBEAT_MS, dbWaitMs)
        if (late) return notAnswered(subject, late)
      }
      return undefined
    }

    const heartbeat = setInterval(() => {
      const reason = tick()
      if (reason) return kill(new CodeError(reason, loopLine))
      if (!pinged) post({ is: 'ping' })
      pinged = true
    }, HEARTBEAT_MS)

    const stop = () => kill(new CodeError('You ended the server.'))
    listeners.signal?.addEventListener('abort', stop)

    function shutDown(reason: Error) {
      ended = reason
      clearInterval(heartbeat)
      listeners.signal?.removeEventListener('abort', stop)
      servers.closeAll()
      port.onmessage = null
      port.close()
      end()
      for (const query of queries.values()) query.abort()
    }

    function kill(error: CodeError) {
      if (ended) return
      shutDown(error)
      context.onStopped?.()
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
        // A frame that was typed by hand may be anything, and the server answers only a valid request.
        if (isSpecType.CancelledNotification(frame)) return cancel(frame.params.requestId)
        if (!isJSONRPCRequest(frame)) return void questions.delete(Object(frame).id)
        const { id, method, params } = frame
        if (method === 'subscriptions/listen') return
        // List calls don't reset the limit, because a server can trigger them itself by announcing a change.
        if (!method.endsWith('/list')) floodLimit.reset()
        const subject = typeof params?.name === 'string' ? params.name : method
        const progressToken = params?._meta?.progressToken
        await new Promise<void>((resolve, reject) =>
          requests.set(id, { subject, progressToken, limit: createTimeLimit(), resolve, reject }),
        )
      },
      async close() {
        if (!ended) shutDown(new Error('The connection is closed.'))
        // Wait a tick, so that pending calls fail with the reason for a kill rather than with "connection closed".
        await new Promise((resolve) => setTimeout(resolve))
        transport.onclose?.()
      },
    }

    function cancel(id?: RequestId) {
      requests.get(id)?.resolve()
      if (requests.delete(id)) sinceCancelMs ??= 0
    }

    /** Notes the frames of the server that pause or restart a time limit. */
    function noteWaiting(frame: unknown) {
      if (isJSONRPCRequest(frame)) questions.add(frame.id)
      else if (isSpecType.CancelledNotification(frame)) questions.delete(frame.params.requestId)
      else if (isSpecType.ProgressNotification(frame))
        for (const { progressToken, limit } of requests.values())
          if (progressToken === frame.params.progressToken) limit.noteProgress()
    }

    function receive(message: FromSandbox) {
      if (message.is === 'pong' && pinged) return void ([pinged, silentMs] = [false, 0])
      if (message.is === 'frame') {
        const frame = parseJSONRPCMessage(message.frame)
        const request = 'method' in frame ? undefined : requests.get(frame.id)
        if (request && 'id' in frame) requests.delete(frame.id)
        else floodLimit.countMessage(message, loopLine)
        if (!request) noteWaiting(frame)
        transport.onmessage?.(frame)
        return request?.resolve()
      }

      floodLimit.countMessage(message, loopLine)
      switch (message.is) {
        case 'started':
          starting = undefined
          return resolve(transport)
        case 'looping':
          return void ([loopLine, sinceLoopMs] = [message.line, 0])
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
        case 'connect':
        case 'to-server':
        case 'disconnect':
          return servers.receive(message)
        case 'abort':
          return queries.get(message.id)?.abort()
        case 'db': {
          if (queries.has(message.id)) throw new Error('That id is in use.')
          const query = new AbortController()
          queries.set(message.id, query)
          void answerDbCall(context.db, message.id, message.call, query.signal).then((answer) => {
            queries.delete(message.id)
            dbWaitMs = 0
            post(answer)
          })
        }
      }
    }

    port.onmessage = ({ data }: MessageEvent<unknown>) => {
      try {
        if (typeof data !== 'string') throw new Error('A message from the sandbox must be text.')
        floodLimit.countSize(data)
        const excess = pastJsonLimits(data)
        if (excess) throw new CodeError(`The server was stopped: it sent a message that is ${excess}.`)
        const message = FromSandbox.parse(JSON.parse(data))
        receive(message)
        // The worker answers pings and reports no loop, so the last one that it reported has ended.
        if (message.is === 'pong' && sinceLoopMs > LOOP_MS) loopLine = undefined
      } catch (error) {
        kill(error instanceof CodeError ? error : new CodeError('The server was stopped: it sent a malformed message.'))
      }
    }

    if (listeners.signal?.aborted) stop()
    else if (code.length > codeChars) kill(new CodeError(`The code is over the limit of ${codeChars / 1000} kB.`))
    else post({ is: 'start', code, token: context.token, clientScript })
  })
}
