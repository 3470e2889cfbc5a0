import { DatabaseError, LIMITS, STOPPED, type QueryOptions } from './database.ts'

export const BUSY = 'The database is busy with other statements, and did not run this one. Try again in a few seconds.'

interface Job {
  client?: string
  /** Everything queued before a barrier runs before it, and everything queued after it runs after it. */
  barrier: boolean
  /** The time that other statements have taken since this one was queued. */
  waitedMs: number
  run(): Promise<void>
  drop(error: DatabaseError): void
}

/** Runs jobs one at a time, each after `ready()` has resolved. Clients take turns, and each keeps its own order. */
export function createQueue(ready: () => Promise<unknown>) {
  let waiting: Job[] = []
  let working = false

  async function work() {
    working = true
    while (waiting.length > 0) {
      await ready()
      const job = waiting.shift()
      if (!job) break
      const began = performance.now()
      await job.run()
      if (!job.barrier) endTurn(job.client, performance.now() - began)
    }
    working = false
  }

  function endTurn(client: Job['client'], tookMs: number) {
    const overdue = waiting.filter((job) => !job.barrier && (job.waitedMs += tookMs) > LIMITS.waitMs)
    for (const job of overdue) job.drop(new DatabaseError('busy', BUSY))

    const barrier = waiting.findIndex((job) => job.barrier)
    const movable = waiting.splice(0, barrier < 0 ? waiting.length : barrier)
    const [others, own] = [
      movable.filter((job) => job.client !== client),
      movable.filter((job) => job.client === client),
    ]
    waiting = [...others, ...own, ...waiting]
  }

  function add<T>(task: () => Promise<T>, barrier: boolean, { signal, client }: QueryOptions = {}) {
    return new Promise<T>((resolve, reject) => {
      const stop = () => job.drop(new DatabaseError('stopped', STOPPED))
      const job: Job = {
        client,
        barrier,
        waitedMs: 0,
        run() {
          signal?.removeEventListener('abort', stop)
          return task().then(resolve, reject)
        },
        drop(error) {
          signal?.removeEventListener('abort', stop)
          waiting = waiting.filter((other) => other !== job)
          reject(error)
        },
      }
      if (signal?.aborted) return stop()
      signal?.addEventListener('abort', stop)
      waiting.push(job)
      if (!working) void work()
    })
  }

  return {
    /** Fails as `busy` if the queue is full or too slow. Aborting a statement that waits removes it. */
    statement<T>(task: () => Promise<T>, options: QueryOptions): Promise<T> {
      const own = waiting.filter((job) => job.client === options.client)
      if (own.length >= LIMITS.waitingPerClient || waiting.length >= LIMITS.waiting)
        return Promise.reject(new DatabaseError('busy', BUSY))
      return add(task, false, options)
    },
    /** For work that swaps the data, such as a reset. It is never refused. */
    barrier: <T>(task: () => Promise<T>) => add(task, true),
  }
}
