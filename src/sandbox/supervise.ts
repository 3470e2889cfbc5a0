import { parseJSONRPCMessage, type RequestId, type Transport } from '@modelcontextprotocol/server'
import type { Database } from '../db/database.ts'
import type { Observe } from '../servers/guards/log-calls.ts'
import { createAllowance } from './allowance.ts'
import { answerDbCall } from './lend-db.ts'
import { LogEntry, Report, SANDBOX_LIMITS, type ConsoleLine, type Order } from './messages.ts'
import { CodeError, type Problem } from './problem.ts'

export interface World {
  db: Database
  token?: string
  observe: Observe
}

export interface Listeners {
  onConsole?: (line: ConsoleLine) => void
  onProblem?: (problem: Problem) => void
}

/** Somewhere that `runServer` listens on the other end of a port. */
export interface Cell {
  port: MessagePort
  end(): void
}

const { busyMs, startMs, codeChars } = SANDBOX_LIMITS
const BEAT_MS = 250

/** The outer end of the port. It trusts nothing that arrives, and ends the cell when the code misbehaves. */
export function supervise({ port, end }: Cell, code: string, world: World, listeners: Listeners = {}) {
  return new Promise<Transport>((resolve, reject) => {
    const order = (message: Order) => port.postMessage(message)
    const allowance = createAllowance()
    const queries = new Map<number, AbortController>()
    const requests = new Map<RequestId | undefined, { resolve(): void; reject(error: Error): void }>()
    let ended: Error | undefined
    let loopLine: number | undefined
    // Beats are counted instead of time, so a page that stalls or sleeps blames nobody.
    let [started, pinged, silentMs, startingMs] = [false, false, 0, 0]

    const heart = setInterval(() => {
      if (!started && queries.size === 0) startingMs += BEAT_MS
      if ((silentMs += BEAT_MS) > busyMs)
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
      if (!pinged) order({ is: 'ping' })
      pinged = true
    }, BEAT_MS)

    function release(reason: Error) {
      ended = reason
      clearInterval(heart)
      port.onmessage = null
      port.close()
      end()
      for (const query of queries.values()) query.abort()
    }

    function kill(error: CodeError) {
      if (ended) return
      release(error)
      reject(error)
      for (const request of requests.values()) request.reject(error)
      listeners.onProblem?.({ message: error.message, line: error.line, fatal: true })
    }

    const transport: Transport = {
      start: async () => {},
      // A request's send lasts until its answer. So a kill fails the call with its reason, and no frame is made up.
      async send(frame) {
        if (ended) throw ended
        order({ is: 'frame', frame })
        const { id, method } = Object(frame) as { id?: RequestId; method?: unknown }
        if (id === undefined || typeof method !== 'string' || method === 'subscriptions/listen') return
        // A server can provoke a listing, by announcing a change.
        if (!method.endsWith('/list')) allowance.renew()
        await new Promise<void>((resolve, reject) => requests.set(id, { resolve, reject }))
      },
      async close() {
        if (!ended) release(new Error('The connection is closed.'))
        // The reason for a kill reaches its callers first.
        await new Promise((resolve) => setTimeout(resolve))
        transport.onclose?.()
      },
    }

    function receive(report: Report) {
      if (report.is === 'pong' && pinged) return void ([pinged, silentMs] = [false, 0])
      if (report.is === 'frame') {
        const frame = parseJSONRPCMessage(report.frame)
        const request = 'method' in frame ? undefined : requests.get(frame.id)
        if (request && 'id' in frame) requests.delete(frame.id)
        else allowance.count(report, loopLine)
        transport.onmessage?.(frame)
        return request?.resolve()
      }

      allowance.count(report, loopLine)
      switch (report.is) {
        case 'started':
          started = true
          return resolve(transport)
        case 'looping':
          return void (loopLine = report.line)
        case 'console':
          return listeners.onConsole?.(report)
        case 'problem':
          if (report.fatal) throw new CodeError(report.message, report.line)
          return listeners.onProblem?.(report)
        case 'log': {
          const { data } = LogEntry.safeParse(report.entry)
          if (data) return world.observe(data)
          return listeners.onProblem?.({ message: 'log takes only the entries of logCalls(log).', fatal: false })
        }
        case 'abort':
          return queries.get(report.id)?.abort()
        case 'db': {
          if (queries.has(report.id)) throw new Error('That id is in use.')
          const query = new AbortController()
          queries.set(report.id, query)
          void answerDbCall(world.db, report.id, report.call, query.signal).then((answer) => {
            queries.delete(report.id)
            order(answer)
          })
        }
      }
    }

    port.onmessage = ({ data }: MessageEvent<unknown>) => {
      try {
        if (typeof data !== 'string') throw new Error('Only text may leave.')
        allowance.weigh(data)
        const report = Report.parse(JSON.parse(data))
        receive(report)
        // A loop that has let a ping through is not the one that hangs.
        if (report.is === 'pong' && started) loopLine = undefined
      } catch (error) {
        kill(error instanceof CodeError ? error : new CodeError('The server was stopped: it sent a malformed message.'))
      }
    }

    if (code.length > codeChars) kill(new CodeError(`The code is over the limit of ${codeChars / 1000} kB.`))
    else order({ is: 'start', code, token: world.token })
  })
}
