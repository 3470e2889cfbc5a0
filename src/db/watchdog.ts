import { LIMITS, STOPPED, timedOut, type DatabaseError } from './database.ts'
import type { Status } from './engine.ts'
import type { BulkWork, Platform, Reply, Request, Statement, Thread } from './messages.ts'

/** How long a stopped statement gets to finish by itself, which avoids a restart. */
const GRACE_MS = 50
/** A worker that is downloading the engine reports its progress, so a silent one is still waiting for a script. */
const SILENCE_SECONDS = 30

/** One worker and its watchdog. PGlite ignores `statement_timeout`: only ending the worker ends a statement. */
export class WatchedWorker {
  alive = true
  #thread: Thread
  #resolveReply?: (reply: Reply) => void
  #endReply?: Reply
  #silentSeconds = 0

  constructor(platform: Platform, onStatus: (status: Status) => void) {
    this.#thread = platform.spawn(
      (reply) => {
        this.#silentSeconds = 0
        if (!reply.status) this.#resolveReply?.(reply)
        else if (this.alive) onStatus(reply.status)
      },
      (reason) => void this.end('crashed', reason),
    )
  }

  send(request: Request): Promise<Reply> {
    return new Promise((resolve) => {
      if (this.#endReply) return resolve(this.#endReply)
      this.#resolveReply = resolve
      this.#thread.post(request)
    })
  }

  /** Like `send`, for the first start, whose scripts may never arrive. */
  async sendFirst(request: Request): Promise<Reply> {
    const timer = setInterval(() => {
      if (++this.#silentSeconds > SILENCE_SECONDS) void this.end('crashed', 'its script did not load')
    }, 1000)
    return this.send(request).finally(() => clearInterval(timer))
  }

  async run(statement: Statement | BulkWork, signal: AbortSignal): Promise<Reply> {
    const timers: ReturnType<typeof setTimeout>[] = []
    const endSoon = (kind: DatabaseError['kind'], message: string) =>
      timers.push(setTimeout(() => void this.end(kind, message), GRACE_MS))
    const stop = () => endSoon('stopped', STOPPED)

    const { statementMs = LIMITS.statementMs } = statement
    timers.push(setTimeout(() => endSoon('timeout', timedOut(statementMs)), statementMs))
    signal.addEventListener('abort', stop)
    try {
      const reply = await this.send(statement)
      if (reply.needsRestart || reply.error?.kind === 'crashed') void this.end()
      return reply
    } finally {
      signal.removeEventListener('abort', stop)
      timers.forEach(clearTimeout)
    }
  }

  async end(kind: DatabaseError['kind'] = 'stopped', message = STOPPED) {
    this.alive = false
    this.#endReply ??= { error: { kind, message, details: {} } }
    this.#resolveReply?.(this.#endReply)
    await this.#thread.end()
  }
}
