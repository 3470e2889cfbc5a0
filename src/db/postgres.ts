import { DatabaseError, LIMITS, type Postgres, type QueryOptions, type Table } from './database.ts'
import { STOPPED } from './instance.ts'
import type { Contents, Platform, Statement } from './messages.ts'
import { createQueue } from './queue.ts'
import { Supervisor } from './supervisor.ts'

const PRISTINE: Contents = { journal: [] }

/** Returns at once. Calls wait until the engine has loaded and started. */
export function createPostgres(platform: Platform): Postgres {
  const listeners = new Set<() => void>()
  let state: Postgres['state'] = { status: { is: 'loading', received: 0, total: 0 }, changed: false }
  let contents = PRISTINE
  /** What each running `borrow` has to put back, outermost first. */
  const loans: { saved: Contents }[] = []
  /** Stops the stranger's statement that is running, if any. */
  let interrupt: AbortController | undefined

  const supervisor = new Supervisor(platform, publish)
  let started = supervisor.start(contents)
  const inTurn = createQueue(() => started)

  function publish(status = state.status) {
    state = { status, changed: contents.snapshot !== undefined }
    for (const listener of listeners) listener()
  }

  function restart(next: Contents) {
    contents = next
    publish({ is: 'starting' })
    return (started = supervisor.start(contents))
  }

  async function execute(statement: Statement, signal: AbortSignal): Promise<unknown> {
    const instance = await started
    if (instance instanceof DatabaseError) throw instance
    if (signal.aborted) throw new DatabaseError('stopped', STOPPED)
    const { value, error, snapshot, effect = [statement] } = await instance.run(statement, signal)

    if (snapshot) {
      contents = { snapshot, journal: [] }
      publish()
    } else if (statement.do === 'write' && !error) {
      contents = { ...contents, journal: [...contents.journal, ...effect] }
    }
    if (!instance.alive) void restart(contents)

    if (!error) return value
    const crash = `Postgres crashed (${error.message}), and is restarting. Endless recursion can cause this.`
    throw new DatabaseError(error.kind, error.kind === 'crashed' ? crash : error.message, error.details)
  }

  const trusted =
    (kind: 'query' | 'write') =>
    async <Row>(sql: string, params: unknown[] = [], { signal, tenant, unrepeatable }: QueryOptions = {}) => {
      // The journal must not change when the caller reuses its array.
      const statement = { do: kind, sql, params: structuredClone(params), tenant, unrepeatable }
      return (await inTurn(() => execute(statement, signal ?? NEVER), signal)) as Row[]
    }

  const untrusted =
    (kind: 'readOnly' | 'unguarded') =>
    async (text: string, { signal }: QueryOptions = {}) => {
      const statement = { do: kind, sql: admit(text) }
      return (await inTurn(() => {
        interrupt = new AbortController()
        return execute(statement, AbortSignal.any([interrupt.signal, signal ?? interrupt.signal]))
      }, signal)) as Table
    }

  return {
    query: trusted('query'),
    write: trusted('write'),
    readOnly: untrusted('readOnly'),
    unguarded: untrusted('unguarded'),

    get state() {
      return state
    },

    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },

    reset() {
      interrupt?.abort()
      return inTurn(async () => {
        const instance = await restart(PRISTINE)
        if (instance instanceof DatabaseError) throw instance
      })
    },

    async borrow(experiment) {
      const loan = { saved: PRISTINE }
      await inTurn(async () => {
        loan.saved = contents
        loans.push(loan)
        if (contents !== PRISTINE) await restart(PRISTINE)
      })
      try {
        return await experiment()
      } finally {
        await inTurn(async () => {
          const place = loans.indexOf(loan)
          loans.splice(place, 1)
          // When experiments overlap, the last to end puts the data back.
          const later = loans[place]
          if (later) later.saved = loan.saved
          else if (contents !== loan.saved) await restart(loan.saved)
        })
      }
    },

    close: () => supervisor.close(),
  }
}

const NEVER = new AbortController().signal

/** Refuses what Postgres should never be sent. A byte order mark becomes a space, so that positions stay true. */
function admit(sql: string): string {
  if (sql.length > LIMITS.sqlBytes || new TextEncoder().encode(sql).length > LIMITS.sqlBytes) {
    throw new DatabaseError('sql', `The SQL is longer than the limit of ${LIMITS.sqlBytes / 1000} kB.`)
  }
  if (sql.includes('\0')) throw new DatabaseError('sql', 'The SQL holds a NUL character, which Postgres cannot read.')
  return sql.replace(/^\uFEFF/, ' ')
}
