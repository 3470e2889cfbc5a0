import type { Postgres } from '../db/database.ts'
import { createListeners } from '../host/listeners.ts'

/**
 * Lets experiments have the database to themselves, one at a time. Everyone else waits meanwhile, so they neither see
 * an experiment's damage nor make a write that would be undone with it.
 */
export function shareDatabase(postgres: Postgres) {
  const listeners = createListeners()
  let free: Promise<unknown> = Promise.resolve()
  /** The state as it was when the running experiment began. */
  let frozen: Postgres['state'] | undefined

  const announce = () => frozen ?? listeners.announce()
  postgres.subscribe(announce)

  const db: Postgres = {
    get state() {
      return frozen ?? postgres.state
    },
    subscribe: listeners.subscribe,
    query: (...args) => free.then(() => postgres.query(...args)),
    write: (...args) => free.then(() => postgres.write(...args)),
    readOnly: (...args) => free.then(() => postgres.readOnly(...args)),
    unguarded: (...args) => free.then(() => postgres.unguarded(...args)),
    reset: () => free.then(() => postgres.reset()),
    borrow: (experiment) => postgres.borrow(experiment),
    close: () => postgres.close(),
  }

  function lend<T>(experiment: () => Promise<T>): Promise<T> {
    const done = free.then(async () => {
      // A download that is under way, or has failed, should still show.
      await postgres.query('SELECT 1')
      frozen = postgres.state
      try {
        return await postgres.borrow(experiment)
      } finally {
        frozen = undefined
        announce()
      }
    })
    free = done.catch(() => {})
    return done
  }

  return { db, lend }
}
