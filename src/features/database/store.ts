import { create } from 'zustand'
import type { Postgres } from '../../db/database.ts'
import { playground } from '../engines.ts'

/** The database as the visitor sees it, without the changes that an eval makes and undoes. */
export const usePostgres = create<Postgres['state']>(() => ({ status: { is: 'starting' }, changed: false }))

/** Whether an eval holds an exclusive lease on the database, so that everyone else waits. */
export const useLeased = create(() => false)
export const showLeased = (leased: boolean) => useLeased.setState(leased)

export function followDatabase() {
  const show = () => usePostgres.setState(playground.db.state)
  playground.db.subscribe(show)
  show()
}

/** How often the user has reset the database. */
export let resets = 0

/** Also retries a failed start. Resolves with whether it worked; `usePostgres` holds the reason if not. */
export function resetDatabase() {
  resets++
  return playground.reset().then(
    () => true,
    () => false,
  )
}
