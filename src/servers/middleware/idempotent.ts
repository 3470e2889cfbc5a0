// A retry with the same `idempotencyKey` gets the first answer again, and changes nothing.
import { isInputRequiredResult, type Result, type Server } from '@modelcontextprotocol/server'

type Middleware = Parameters<Server['use']>[1]

export interface Attempt {
  /** The tool and its arguments. */
  fingerprint: string
  /** Missing while the call runs. */
  result?: Result
}

/** Several processes can share one store, such as a table. */
export interface KeyStore {
  /** Gives the attempt that holds the key. If there is none, it stores this one, in the same atomic step. */
  claim(key: string, attempt: Attempt): Attempt | undefined | Promise<Attempt | undefined>
  save(key: string, attempt: Attempt): unknown
  release(key: string): unknown
  /** Runs the claim, the tool and the save as one transaction, and commits if `keep` agrees. A crash can't part them. */
  transaction?(work: () => Promise<Result>, keep: (result: Result) => boolean): Promise<Result>
}

export function memoryKeyStore(keysKept = 10_000): KeyStore & { clear(): void } {
  const attempts = new Map<string, Attempt>()
  function save(key: string, attempt: Attempt) {
    attempts.set(key, attempt)
    const [oldest = key] = attempts.keys()
    if (attempts.size > keysKept) attempts.delete(oldest)
  }
  return {
    claim(key, attempt) {
      const earlier = attempts.get(key)
      if (!earlier) save(key, attempt)
      return earlier
    },
    save,
    release: (key) => attempts.delete(key),
    clear: () => attempts.clear(),
  }
}

/** Make it once, outside the function that builds a server, since a retry may come on a new connection. */
export function idempotent({ store = memoryKeyStore() }: { store?: KeyStore } = {}): Middleware {
  const running = new Map<string, Promise<unknown>>()

  async function once(key: string, fingerprint: string, run: () => Promise<Result>) {
    const earlier = await store.claim(key, { fingerprint })
    if (earlier && earlier.fingerprint !== fingerprint)
      return conflict('This idempotencyKey was used with other arguments. Nothing was written. Use a new key.')
    if (earlier)
      return earlier.result ?? conflict('The first call with this key is still running. Retry with the same key.')

    let result: Result | undefined
    try {
      return (result = await run())
    } finally {
      await (result && succeeded(result) ? store.save(key, { fingerprint, result }) : store.release(key))
    }
  }

  return (request, ctx, next) => {
    const {
      idempotencyKey,
      reason: _onlyLogged,
      ...change
    } = Object(request.params?.arguments) as Record<string, unknown>
    if (request.method !== 'tools/call' || idempotencyKey === undefined) return next(request, ctx)
    // Each user has keys of their own, or guessing one would replay someone else's answer.
    const auth = ctx.http?.authInfo
    const key = JSON.stringify([auth?.extra?.tenant, auth?.extra?.sub ?? auth?.clientId, idempotencyKey], normalise)
    const fingerprint = JSON.stringify([request.params?.name, change], normalise)

    const work = () => once(key, fingerprint, () => next(request, ctx))
    // Calls with one key take turns. If the first fails or is cancelled, the second does the work.
    const turn = Promise.resolve(running.get(key)).then(() => store.transaction?.(work, succeeded) ?? work())
    const ended: Promise<unknown> = turn.catch(() => {}).then(() => running.get(key) === ended && running.delete(key))
    running.set(key, ended)
    return turn
  }
}

/** A failure, or a question to the user, frees the key for the next try. */
const succeeded = (result: Result) => !result.isError && !isInputRequiredResult(result)

/** A retry may give its fields in another order, or with other spaces around them. */
function normalise(_field: string, value: unknown) {
  if (typeof value === 'string') return value.trim()
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}

const conflict = (message: string) => ({
  isError: true,
  content: [{ type: 'text', text: `conflict: ${message}` }],
  _meta: { 'mcp-playground/error': { code: 'conflict' } },
})
