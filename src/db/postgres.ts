import { checkSql } from './check-sql.ts'
import type { DatabaseConfig } from './config.ts'
import { DatabaseError, STOPPED, type QueryOptions, type Table } from './database.ts'
import type { Postgres } from './engine.ts'
import type { WatchedWorker } from './watchdog.ts'
import type { RestorePoint, Platform, Statement } from './messages.ts'
import { createQueue } from './queue.ts'
import type { DumpedTable } from './run-dump.ts'
import { Supervisor } from './supervisor.ts'
import type { UserTable } from './user-tables.ts'

const INITIAL_DATA: RestorePoint = { journal: [] }

/** The watchdog's limit for work on a user's files: 10 s, and 10 s for each megabyte. */
const bulkMs = (sizes: number[]) => 10_000 + 10_000 * Math.round(sizes.reduce((sum, size) => sum + size, 0) / 1e6)

/** Returns at once. Calls wait until the engine has loaded and started. */
export function createPostgres(config: DatabaseConfig, platform: Platform): Postgres {
  const listeners = new Set<() => void>()
  let state: Postgres['state'] = { status: { is: 'loading', received: 0, total: 0 }, changed: false }
  let restorePoint = INITIAL_DATA
  /** The data that each running `borrow` has to restore, oldest first. */
  const loans: { saved: RestorePoint }[] = []
  let userTables: UserTable[] = []
  /** The user's tables that the worker holds. A new worker gets them only when a statement may need them. */
  let loaded: UserTable[] = []
  /** Aborts the running `readOnly` or `unguarded` statement, if any. */
  let interrupt: AbortController | undefined

  const supervisor = new Supervisor(config, platform, publish)
  let started = supervisor.start(restorePoint)
  const queue = createQueue(() => started)

  const shown = () => (loans.length > 0 ? [] : userTables)

  function publish(status = state.status) {
    state = { status, changed: restorePoint.snapshot !== undefined, ...(shown().length > 0 && { userTables }) }
    for (const listener of listeners) listener()
  }

  function restart(next: RestorePoint) {
    restorePoint = next
    loaded = next.userTables ?? []
    publish({ is: 'starting' })
    return (started = supervisor.start(restorePoint))
  }

  async function runningWorker() {
    const worker = await started
    if (worker instanceof DatabaseError) throw worker
    return worker
  }

  async function loadUserTables(worker: WatchedWorker, wanted = shown()) {
    const drop = loaded.filter((table) => !wanted.includes(table)).map(({ name }) => name)
    const add = wanted.filter((table) => !loaded.includes(table))
    if (drop.length + add.length === 0) return
    const statementMs = bulkMs(add.map(({ csv }) => csv.size))
    const { error } = await worker.run({ type: 'load', drop, add, statementMs }, NEVER_ABORTED)
    if (!error) loaded = wanted
    if (!worker.alive) void restart(restorePoint)
    if (error) throw new DatabaseError(error.kind, `Your tables could not be loaded: ${error.message}`)
  }

  async function execute(statement: Statement, signal: AbortSignal, options: QueryOptions): Promise<unknown> {
    const worker = await runningWorker()
    if (!options.readsNoTable) await loadUserTables(worker)
    if (signal.aborted) throw new DatabaseError('stopped', STOPPED)
    const { value, error, snapshot, replay = [statement] } = await worker.run(statement, signal)

    if (snapshot) {
      restorePoint = { snapshot, userTables: loaded, journal: [] }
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
      return (await queue.statement(() => execute(statement, signal, options), options)) as Row[]
    }

  const forCallerSql =
    (type: 'readOnly' | 'unguarded') =>
    async (text: string, options: QueryOptions = {}) => {
      const statement = { type, sql: checkSql(text), statementMs: options.statementMs }
      return (await queue.statement(() => {
        interrupt = new AbortController()
        return execute(statement, AbortSignal.any([interrupt.signal, options.signal ?? interrupt.signal]), options)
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

    setUserTables: (tables) =>
      queue.barrier(async () => {
        const wanted = await tables
        const worker = await started
        // If Postgres could not start, the tables wait for the next try.
        if (loans.length === 0 && !(worker instanceof DatabaseError)) await loadUserTables(worker, wanted)
        userTables = wanted
        publish()
      }),

    runDump: (statements, options = {}) =>
      queue.statement(async () => {
        const worker = await runningWorker()
        const { signal = NEVER_ABORTED } = options
        const statementMs =
          options.statementMs ?? bulkMs(statements.map(({ sql, input }) => sql.length + (input?.size ?? 0)))
        const { value, error } = await worker.run({ type: 'dump', statements, statementMs }, signal)
        void restart(restorePoint)
        if (error) throw new DatabaseError(error.kind, error.message)
        return value as DumpedTable[]
      }, options),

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
        if (restorePoint !== INITIAL_DATA || loaded.length > 0) await restart(INITIAL_DATA)
        else if (state.userTables) publish()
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
          else if (userTables.length > 0) publish()
        })
      }
    },

    close: () => supervisor.close(),
  }
}

const NEVER_ABORTED = new AbortController().signal
