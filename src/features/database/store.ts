import { create } from 'zustand'
import type { Postgres } from '../../db/engine.ts'
import { playground } from '../engines.ts'

/** The database as the visitor sees it, without the changes that an eval makes and undoes. */
export const usePostgres = create<Postgres['state']>(() => ({ status: { is: 'starting' }, changed: false }))

/** Whether an eval holds an exclusive lease on the database, so that everyone else waits. */
export const useLeased = create(() => false)
export const showLeased = (leased: boolean) => useLeased.setState(leased)

/** How many lessons hold tables of their own. They count as a change, but not one for the visitor to undo. */
export const useLessonTables = create(() => 0)
export const countLessonTables = (step: number) => useLessonTables.setState((count) => count + step)

/** Goes up with each reset and each write, so that a view can tell when a result is out of date. */
export const useDataVersion = create(() => 0)
export const nextDataVersion = () => useDataVersion.setState((version) => version + 1)

export function followDatabase() {
  function show() {
    const { state } = playground.db
    // A naive write is the only change that leaves the status as it was.
    if (state.changed && state.status === usePostgres.getState().status) nextDataVersion()
    usePostgres.setState(state)
  }
  playground.db.subscribe(show)
  show()
}

/** Also retries a failed start. Resolves with whether it worked; `usePostgres` holds the reason if not. */
export function resetDatabase() {
  nextDataVersion()
  return playground.reset().then(
    () => true,
    () => false,
  )
}
