import type { Postgres } from '../db/engine.ts'
import { createListeners } from '../host/listeners.ts'

/** What was sent to Postgres, whether or not Postgres accepted it. */
export interface Statement {
  sql: string
  params: unknown[]
}

/** Wraps the database, and reports the statements that reach it. */
export function watchQueries(postgres: Postgres) {
  const activity = createListeners<[running: boolean]>()
  const sent = createListeners<[Statement]>()
  let running = 0

  async function watch<T>(result: Promise<T>, sql: string, params: unknown[] = []) {
    sent.announce({ sql, params })
    if (++running === 1) activity.announce(true)
    try {
      return await result
    } finally {
      if (--running === 0) activity.announce(false)
    }
  }

  /** Gives every statement sent while `run` runs. Under an exclusive lease, none of them is anybody else's. */
  async function recordStatements<T>(run: () => Promise<T>) {
    const statements: Statement[] = []
    const unsubscribe = sent.subscribe((statement) => statements.push(statement))
    try {
      return { result: await run(), statements }
    } finally {
      unsubscribe()
    }
  }

  const db: Postgres = {
    ...postgres,
    get state() {
      return postgres.state
    },
    query: (sql, params, options) => watch(postgres.query(sql, params, options), sql, params),
    write: (sql, params, options) => watch(postgres.write(sql, params, options), sql, params),
    readOnly: (sql, options) => watch(postgres.readOnly(sql, options), sql),
    unguarded: (sql, options) => watch(postgres.unguarded(sql, options), sql),
  }
  return { db, onQuery: activity.subscribe, recordStatements }
}

/** Wraps the database, and reports each write that it has made. */
export const watchWrites = (db: Postgres, onWrite: () => void): Postgres => ({
  ...db,
  get state() {
    return db.state
  },
  async write<Row>(...args: Parameters<Postgres['write']>) {
    const rows = await db.write<Row>(...args)
    onWrite()
    return rows
  },
})
