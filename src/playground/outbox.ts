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
  return { add: (report: Report) => set([...reports, report]), all: () => reports, clear: () => set([]), subscribe }
}
