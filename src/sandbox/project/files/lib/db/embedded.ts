// Postgres inside this process, as PGlite. It ignores statement_timeout, so it runs in a worker that can be ended.
import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { checkSql } from '../../../../../db/check-sql.ts'
import {
  DatabaseError,
  LIMITS,
  STOPPED,
  timedOut,
  type Database,
  type QueryOptions,
} from '../../../../../db/database.ts'
import { createQueue } from '../../../../../db/queue.ts'

/** How long a cancelled statement gets to finish by itself, which avoids a restart. */
const GRACE_MS = 250

interface Config {
  searchPath: string[]
  roles: { server: string; caller: string }
}

/** Returns at once. Statements wait until Postgres has started, and run one at a time. */
export function startEmbedded(config: Config): Database {
  let started = start()
  const queue = createQueue(() => started)

  async function start(restart = false) {
    const workerData = { ...config, restart }
    const worker = new Worker(new URL('./embedded-worker.js', import.meta.url), { workerData, execArgv: [] })
    return once(worker, 'message').then(
      () => worker,
      (error: Error) => {
        console.error('The database could not start.', error)
        return new DatabaseError('unavailable', `The database could not start: ${error.message}`)
      },
    )
  }

  async function execute(statement: object, { signal, statementMs = LIMITS.statementMs }: QueryOptions) {
    const worker = await started
    if (worker instanceof DatabaseError) throw worker
    worker.postMessage(statement)

    const limit = new AbortController()
    const timer = setTimeout(() => limit.abort(new DatabaseError('timeout', timedOut(statementMs))), statementMs)
    const stop = () => setTimeout(() => limit.abort(new DatabaseError('stopped', STOPPED)), GRACE_MS)
    signal?.addEventListener('abort', stop)
    const [{ value, error }] = await once(worker, 'message', { signal: limit.signal })
      .catch((crash: Error) => {
        // The data is in files, so the next worker has every write that was committed.
        started = worker.terminate().then(() => start(true))
        throw limit.signal.reason ?? new DatabaseError('crashed', `Postgres crashed (${crash.message}).`)
      })
      .finally(() => {
        clearTimeout(timer)
        signal?.removeEventListener('abort', stop)
      })
    if (error) throw new DatabaseError('sql', error.message, error.details)
    return value
  }

  const run = (type: keyof Database, sql: string, params?: unknown[], options: QueryOptions = {}) =>
    queue.statement(() => execute({ type, sql, params, tenant: options.tenant }, options), options)

  return {
    query: (sql, params, options) => run('query', sql, params, options),
    write: (sql, params, options) => run('write', sql, params, options),
    readOnly: async (sql, options) => run('readOnly', checkSql(sql), [], options),
  }
}
