import type { Postgres } from '../db/database.ts'

/** The same database, telling its watchers when a statement is under way. */
export function watchQueries(postgres: Postgres) {
  const listeners = new Set<(running: boolean) => void>()
  let running = 0

  async function watch<T>(statement: Promise<T>) {
    if (++running === 1) listeners.forEach((listener) => listener(true))
    try {
      return await statement
    } finally {
      if (--running === 0) listeners.forEach((listener) => listener(false))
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
  function onQuery(listener: (running: boolean) => void) {
    listeners.add(listener)
    return () => void listeners.delete(listener)
  }
  return { db, onQuery }
}
