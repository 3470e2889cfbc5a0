import type { Postgres } from '../db/database.ts'
import { createListeners } from '../host/listeners.ts'

/** Wraps the database, and reports when statements start and stop running. */
export function watchQueries(postgres: Postgres) {
  const { announce, subscribe } = createListeners<[running: boolean]>()
  let running = 0

  async function watch<T>(statement: Promise<T>) {
    if (++running === 1) announce(true)
    try {
      return await statement
    } finally {
      if (--running === 0) announce(false)
    }
  }

  const db: Postgres = {
    ...postgres,
    get state() {
      return postgres.state
    },
    query: (...args) => watch(postgres.query(...args)),
    write: (...args) => watch(postgres.write(...args)),
    readOnly: (...args) => watch(postgres.readOnly(...args)),
    unguarded: (...args) => watch(postgres.unguarded(...args)),
  }
  return { db, onQuery: subscribe }
}
