import { checkSql } from './check-sql.ts'
import type { DatabaseConfig } from './config.ts'
import { DatabaseError, type Postgres, type QueryOptions, type Table } from './database.ts'
import { STOPPED } from './watchdog.ts'
import type { RestorePoint, Platform, Statement } from './messages.ts'
import { createQueue } from './queue.ts'
import { Supervisor } from './supervisor.ts'

const INITIAL_DATA: RestorePoint = { journal: [] }

/** Returns at once. Calls wait until the engine has loaded and started. */
export function createPostgres(config: DatabaseConfig, platform: Platform): Postgres {
  const listeners = new Set<() => void>()
  let state: Postgres['state'] = { status: { is: 'loading', received: 0, total: 0 }, changed: false }
  let restorePoint = INITIAL_DATA
  /** The data that each running `borrow` has to restore, oldest first. */
  const loans: { saved: RestorePoint }[] = []
  /** Aborts the running `readOnly` or `unguarded` statement, if any. */
  let interrupt: AbortController | undefined

  const supervisor = new Supervisor(config, platform, publish)
  let started = supervisor.start(restorePoint)
  const queue = createQueue(() => started)

  function publish(status = state.status) {
    state = { status, changed: restorePoint.snapshot !== undefined }
    for (const listener of listeners) listener()
  }

  function restart(next: RestorePoint) {
    restorePoint = next
    publish({ is: 'starting' })
    return (started = supervisor.start(restorePoint))
  }

  async function execute(statement: Statement, signal: AbortSignal): Promise<unknown> {
    const worker = await started
    if (worker instanceof DatabaseError) throw worker
    if (signal.aborted) throw new DatabaseError('stopped', STOPPED)
    const { value, error, snapshot, replay = [statement] } = await worker.run(statement, signal)

    if (snapshot) {
      restorePoint = { snapshot, journal: [] }
      publish()
    } else if (statement.type === 'write' && !error) {
      restorePoint = { ...restorePoint, journal: [...restorePoint.journal, ...replay] }
    }
    if (!worker.alive) void restart(restorePoint)

    if (!error) return value
    const crash = `Postgres crashed (${error.message}), and is restarting. Endless recursion can cause this.`
    throw new DatabaseError(error.kind, error.kind === 'crashed' ? crash : error.message, error.details)
  }

  const forServerSql =
    (type: 'query' | 'write') =>
    async <Row>(sql: string, params: unknown[] = [], options: QueryOptions = {}) => {
      const { signal = NEVER_ABORTED, tenant, nondeterministic, statementMs } = options
      // The journal must not change when the caller reuses its array.
      const statement = { type, sql, params: structuredClone(params), tenant, nondeterministic, statementMs }
      return (await queue.statement(() => execute(statement, signal), options)) as Row[]
    }

  const forCallerSql =
    (type: 'readOnly' | 'unguarded') =>
    async (text: string, options: QueryOptions = {}) => {
      const statement = { type, sql: checkSql(text), statementMs: options.statementMs }
      return (await queue.statement(() => {
        interrupt = new AbortController()
        return execute(statement, AbortSignal.any([interrupt.signal, options.signal ?? interrupt.signal]))
      }, options)) as Table
    }

  return {
    query: forServerSql('query'),
    write: forServerSql('write'),
    readOnly: forCallerSql('readOnly'),
    unguarded: forCallerSql('unguarded'),

    get state() {
      return state
    },

    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },

    reset() {
      interrupt?.abort()
      return queue.barrier(async () => {
        const worker = await restart(INITIAL_DATA)
        if (worker instanceof DatabaseError) throw worker
      })
    },

    async borrow(experiment) {
      const loan = { saved: INITIAL_DATA }
      await queue.barrier(async () => {
        loan.saved = restorePoint
        loans.push(loan)
        if (restorePoint !== INITIAL_DATA) await restart(INITIAL_DATA)
      })
      try {
        return await experiment()
      } finally {
        await queue.barrier(async () => {
          const index = loans.indexOf(loan)
          loans.splice(index, 1)
          // When experiments overlap, the last to end puts the data back.
          const later = loans[index]
          if (later) later.saved = loan.saved
          else if (restorePoint !== loan.saved) await restart(loan.saved)
        })
      }
    },

    close: () => supervisor.close(),
  }
}

const NEVER_ABORTED = new AbortController().signal
