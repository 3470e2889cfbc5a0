/** `rounds` listings in a row, each announced within `quietMs` of the last, put the brake on. */
export const RELIST_LIMITS = { rounds: 8, quietMs: 2_000, pauseMs: 100 }

/**
 * Makes a handler for list_changed. Announcements that come during a listing, or just after it, share one more.
 * A server that never settles is not listed again until it has been quiet, and `onBrake` is told.
 */
export function followChanges(list: () => Promise<unknown>, onBrake: () => void, limits = RELIST_LIMITS) {
  let [changed, busy] = [false, false]
  let rounds = 0
  let lastActive = -Infinity

  return async function onChange() {
    changed = true
    if (busy) return
    busy = true
    if (performance.now() - lastActive > limits.quietMs) rounds = 0
    while (changed && rounds++ < limits.rounds) {
      changed = false
      await list()
      await new Promise((resume) => setTimeout(resume, limits.pauseMs))
    }
    if (changed) onBrake()
    lastActive = performance.now()
    busy = false
  }
}
