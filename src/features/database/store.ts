import { catalog } from 'virtual:data'
import { create } from 'zustand'
import { createPlayground } from '../../playground/playground.ts'
import { db, usePostgres } from '../../app/postgres.ts'

/** Whether a suite or an experiment has the database, so that everyone else waits. */
export const useLent = create(() => false)

export const playground = createPlayground({ db, catalog, onLent: (lent) => useLent.setState(lent) })

// The playground's view of the database leaves out what an experiment does and undoes.
const showPostgres = () => usePostgres.setState(playground.db.state)
playground.db.subscribe(showPostgres)
showPostgres()

/** How often the user has reset the database. */
export let resets = 0

/** Also the way to retry a failed start. Resolves with whether it worked: the Postgres status says why not. */
export function resetDatabase() {
  resets++
  return playground.reset().then(
    () => true,
    () => false,
  )
}
