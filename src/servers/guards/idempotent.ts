import { digest } from '../toolkit/digest.ts'
import type { Guard } from '../toolkit/guard.ts'
import { refuse, type Outcome } from '../toolkit/tool.ts'

const KEYS_KEPT = 10_000

/** A retry with the same `idempotencyKey` gets the first answer again, and changes nothing. */
export function idempotent(): Guard {
  const attempts = new Map<string, { fingerprint: string; outcome: Promise<Outcome>; notes: string[] }>()

  return async ({ caller, tool, args, policy }, next) => {
    const { idempotencyKey, reason: _onlyLogged, ...change } = args
    if (idempotencyKey === undefined) return next()
    // Scoped to the caller, or guessing a key would replay someone else's answer.
    const key = JSON.stringify([caller.id, idempotencyKey])
    const fingerprint = digest(tool.name, change)

    const earlier = attempts.get(key)
    if (earlier?.fingerprint === fingerprint) return earlier.outcome.finally(() => policy.push(...earlier.notes))
    if (earlier)
      return refuse(
        'conflict',
        'This idempotencyKey was used with other arguments. Nothing was written. Use a new key.',
      )

    // Store the promise at once, so that a concurrent duplicate waits for it.
    const [notes, before] = [[] as string[], policy.length]
    const attempt = { fingerprint, notes, outcome: next().finally(() => notes.push(...policy.slice(before))) }
    attempts.set(key, attempt)
    const [oldest = key] = attempts.keys()
    if (attempts.size > KEYS_KEPT) attempts.delete(oldest)

    // Forget the key after a failure, so that the call can be retried.
    const settled = await attempt.outcome.catch(() => undefined)
    if (settled?.is !== 'answer') attempts.delete(key)
    return attempt.outcome
  }
}
