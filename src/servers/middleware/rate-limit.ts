// A sliding window for each user, and a second one for each costly tool. Invalid calls count too.
import { ProtocolError, ProtocolErrorCode, type Server } from '@modelcontextprotocol/server'

type Middleware = Parameters<Server['use']>[1]

const MINUTE = 60_000

/** Several processes can share one store, such as a table. */
export interface RateStore {
  /** Gives the wait in ms for each budget. If all are 0, it counts the call against each, in the same atomic step. */
  take(budgets: { key: string; max: number }[], now: number): number[] | Promise<number[]>
}

export function memoryRateStore(): RateStore & { clear(): void } {
  const windows = new Map<string, number[]>()
  return {
    take(budgets, now) {
      const recent = (key: string) => (windows.get(key) ?? []).filter((then) => then > now - MINUTE)
      const waits = budgets.map(({ key, max }) => {
        const times = recent(key)
        return times.length < max ? 0 : (times[0] ?? now) + MINUTE - now
      })
      if (waits.every((wait) => wait === 0)) for (const { key } of budgets) windows.set(key, [...recent(key), now])
      return waits
    },
    clear: () => windows.clear(),
  }
}

interface Options {
  perMinute?: number
  /** Tighter limits, by tool. */
  tools?: Record<string, number>
  store?: RateStore
  now?: () => number
}

/** Make it once, outside the function that builds a server, or each connection would get a budget of its own. */
export function rateLimit({
  perMinute = 60,
  tools = {},
  store = memoryRateStore(),
  now = Date.now,
}: Options = {}): Middleware {
  const limits = new Map(Object.entries(tools))

  return async (request, ctx, next) => {
    // Hosts ask for lists and completions by themselves.
    if (/\/(list|complete)$/.test(request.method)) return next(request, ctx)
    const auth = ctx.http?.authInfo
    const user = auth ? (auth.extra?.sub ?? auth.clientId) : null
    const name = String(request.params?.name)
    const own = request.method === 'tools/call' ? limits.get(name) : undefined

    const budgets = [{ key: JSON.stringify([user]), max: perMinute, what: 'calls' }]
    if (own !== undefined) budgets.push({ key: JSON.stringify([user, name]), max: own, what: `calls to ${name}` })
    const waits = await store.take(budgets, now())
    const retryAfterMs = Math.max(...waits)
    if (retryAfterMs === 0) return next(request, ctx)

    const { max, what } = budgets[waits.indexOf(retryAfterMs)]!
    const shared = auth ? '' : ' All guests share one budget, and a token gives you your own.'
    const error = { code: 'rate_limited', retryAfterMs }
    const text = `rate_limited: The limit is ${max} ${what} a minute.${shared} Try again in ${Math.ceil(retryAfterMs / 1000)} s.`
    if (request.method !== 'tools/call') throw new ProtocolError(ProtocolErrorCode.InvalidRequest, text, error)
    return { isError: true, content: [{ type: 'text', text }], _meta: { 'mcp-playground/error': error } }
  }
}
