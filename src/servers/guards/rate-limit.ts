import type { Guard } from '../toolkit/guard.ts'
import { refuse } from '../toolkit/tool.ts'

const MINUTE = 60_000

/** A sliding window for each user, and a second one for each costly tool. Refused calls use up nothing. */
export function rateLimit({ perMinute = 60, now = Date.now } = {}): Guard {
  const windows = new Map<string, number[]>()

  return ({ caller, tool }, next) => {
    const time = now()
    const budgets = [{ key: caller.id, max: perMinute, what: 'calls' }]
    if (tool.perMinute)
      budgets.push({ key: `${caller.id} ${tool.name}`, max: tool.perMinute, what: `calls to ${tool.name}` })

    const used = budgets.map(({ key, max, what }) => {
      const times = (windows.get(key) ?? []).filter((then) => then > time - MINUTE)
      windows.set(key, times)
      return { max, what, times, waitMs: times.length < max ? 0 : (times[0] ?? time) + MINUTE - time }
    })
    const { max, what, waitMs } = used.reduce((a, b) => (b.waitMs > a.waitMs ? b : a))
    if (waitMs > 0) {
      const message = `The limit is ${max} ${what} a minute. Try again in ${Math.ceil(waitMs / 1000)} s.`
      return refuse('rate_limited', message, { retryAfterMs: waitMs })
    }

    for (const { times } of used) times.push(time)
    return next()
  }
}
