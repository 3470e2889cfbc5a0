import type { Postgres } from '../db/database.ts'
import { unlessStopped } from './unless-stopped.ts'
import { createListeners } from '../host/listeners.ts'

/**
 * Lets experiments have the database to themselves, one at a time. Everyone else waits meanwhile, so they neither see
 * an experiment's damage nor make a write that would be undone with it.
 */
export function shareDatabase(postgres: Postgres, onLent?: (lent: boolean) => void) {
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

  /** Rejects at once if it is stopped while it waits. Once begun, an experiment has to stop itself. */
  function lend<T>(experiment: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    // A download that is under way, or has failed, should still show.
    const ready = free.then(() => postgres.query('SELECT 1'))
    const done = unlessStopped(ready, signal).then(async () => {
      frozen = postgres.state
      onLent?.(true)
      try {
        return await postgres.borrow(experiment)
      } finally {
        frozen = undefined
        onLent?.(false)
        announce()
      }
    })
    free = Promise.allSettled([ready, done])
    return done
  }

  return { db, lend }
}
