import type { Postgres } from '../db/engine.ts'
import { createListeners } from '../host/listeners.ts'
import { unlessStopped } from '../host/unless-stopped.ts'

/** While it is held, the database starts from the original data, and the visitor's data and tables are set aside. */
export interface Lease {
  /** Undoes all that happened under the lease, and puts the visitor's data back. */
  release(): Promise<void>
}

interface LeaseOptions {
  /**
   * Every statement sent through `db` waits until the release, so nobody sees an eval's damage or makes a write that
   * would be undone with it. Without this, the whole page works on the leased data, as it does during a demo.
   */
  exclusive?: boolean
  /** Ends the wait for the lease. A lease that was granted must still be released. */
  signal?: AbortSignal
}

/** Grants leases in the order asked. `db` is the database for everyone but the holder of an exclusive lease. */
export function createLeases(postgres: Postgres, onExclusive?: (held: boolean) => void) {
  const listeners = createListeners()
  /** Resolves once every lease asked for so far has been granted, and every exclusive one released. */
  let free: Promise<unknown> = Promise.resolve()
  /** The state from before the exclusive lease, which everyone else goes on seeing. */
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
    setUserTables: (...args) => free.then(() => postgres.setUserTables(...args)),
    runDump: (...args) => free.then(() => postgres.runDump(...args)),
    borrow: (use) => postgres.borrow(use),
    close: () => postgres.close(),
  }

  async function borrowExclusively(hold: () => Promise<void>) {
    frozen = postgres.state
    onExclusive?.(true)
    try {
      await postgres.borrow(hold)
    } finally {
      frozen = undefined
      onExclusive?.(false)
      announce()
    }
  }

  function lease({ exclusive, signal }: LeaseOptions = {}): Promise<Lease> {
    // Postgres must be up before the state is frozen, or a download's progress or failure would be hidden.
    const ready = free.then(() => postgres.query('SELECT 1', [], { readsNoTable: true }))
    let grant: (lease: Lease) => void
    const granted = new Promise<Lease>((resolve) => (grant = resolve))
    const hold = () => new Promise<void>((end) => grant({ release: () => (end(), released) }))
    const released: Promise<void> = unlessStopped(ready, signal).then(() =>
      exclusive ? borrowExclusively(hold) : postgres.borrow(hold),
    )
    // `released` settles first only if the lease could not be granted.
    const acquired = Promise.race([granted, released.then(() => granted)])
    free = Promise.allSettled([ready, exclusive ? released : acquired])
    return acquired
  }

  return { db, lease }
}
