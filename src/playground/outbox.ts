import { createListeners } from '../host/listeners.ts'
import type { Report } from '../servers/expeditions/server.ts'

export const REPORTS_KEPT = 100

/** Where `sendReport` puts its reports, oldest first. Nothing in it goes anywhere. */
export function createOutbox() {
  const { announce, subscribe } = createListeners()
  let reports: Report[] = []
  function set(next: Report[]) {
    reports = next.slice(-REPORTS_KEPT)
    announce()
  }
  return {
    add: (report: Report) => set([...reports, report]),
    all: () => reports,
    clear: () => set([]),
    /** Empties the outbox, and gives the function that puts these reports back in place of any later ones. */
    setAside() {
      const kept = reports
      set([])
      return () => set(kept)
    },
    subscribe,
  }
}
