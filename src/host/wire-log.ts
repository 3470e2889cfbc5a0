import type { Exchange, Frame, ConnectionInfo, Status } from './exchange.ts'
import { isRecord } from './json.ts'
import { createListeners } from './listeners.ts'
import { createSecrets } from './secrets.ts'

export const WIRE_LIMITS = { exchanges: 10_000, bytes: 200_000_000 }

interface Message {
  id?: string | number | null
  method?: unknown
  params?: { name?: unknown; uri?: unknown; requestId?: string | number }
  result?: { isError?: boolean; resultType?: string }
  error?: unknown
}

export type WireLog = ReturnType<typeof createWireLog>

/** Pairs frames into exchanges, and keeps the latest of them. */
export function createWireLog(limits = WIRE_LIMITS) {
  const exchanges = new Map<number, Exchange>()
  const open = new Map<string, number>()
  const pinned = new Set<number>()
  const { announce, subscribe } = createListeners<[changed?: Exchange, response?: unknown]>()
  const totals = { bytes: 0, dropped: 0, lastId: 0 }
  let seq = 0

  // Each side numbers its own requests, and 1 is not "1".
  const keyOf = (info: ConnectionInfo, from: Frame['from'], id: unknown) => JSON.stringify([info.connection, from, id])

  function remove({ id, request, response, rpcId, ...info }: Exchange) {
    exchanges.delete(id)
    totals.bytes -= request.bytes + (response?.bytes ?? 0)
    const key = keyOf(info, request.from, rpcId)
    if (open.get(key) === id) open.delete(key)
  }

  function put(exchange: Exchange, response?: unknown) {
    exchanges.set(exchange.id, exchange)
    for (const oldest of exchanges.values()) {
      if (exchanges.size <= limits.exchanges && totals.bytes <= limits.bytes) break
      // A call is read from its exchange, which must therefore outlast a flood of notifications.
      const awaited = oldest.status === 'waiting' && oldest.request.from === 'client'
      if (awaited || pinned.has(oldest.id) || oldest === exchange) continue
      remove(oldest)
      totals.dropped++
    }
    announce(exchange, response)
    return exchange
  }

  function amend(id: number | undefined, change: Partial<Exchange>) {
    const exchange = exchanges.get(id ?? 0)
    return exchange && put({ ...exchange, ...change })
  }

  /** Ends an exchange that is still open. */
  function settle(id: number, status: Status, problem?: string) {
    const current = exchanges.get(id)?.status
    if (current === 'waiting' || current === 'listening') amend(id, { status, ...(problem && { problem }) })
  }

  function frameOf(from: Frame['from'], text: string): Frame {
    const bytes = encoder.encode(text).length
    totals.bytes += bytes
    return { seq: ++seq, at: performance.timeOrigin + performance.now(), from, text, bytes }
  }

  /** `message` is what `text` parses to, if it parses. */
  function record(info: ConnectionInfo, from: Frame['from'], text: string, message: unknown): Exchange {
    const frame = frameOf(from, text)
    const { id, method, params, result, error } = (message ?? {}) as Message
    const start = (rest: Pick<Exchange, 'kind' | 'method' | 'status' | 'subject' | 'rpcId'>) =>
      put({ ...info, id: ++totals.lastId, request: frame, ...rest })

    if (typeof method !== 'string') {
      const key = keyOf(info, from === 'client' ? 'server' : 'client', id)
      const asked = exchanges.get(open.get(key) ?? 0)
      if (!asked) return start({ kind: 'stray', method: '(no method)', status: 'unanswered' })
      open.delete(key)
      // 400 is how HTTP carries a protocol error. Any higher status says more than the frame does.
      const status = (asked.http?.status ?? 0) > 400 ? 'http-error' : statusOf(result)
      const problem = isRecord(result) || error ? undefined : 'The reply has neither a usable result nor an error.'
      return put({ ...asked, response: frame, status, problem }, message)
    }

    const subject = [params?.name, params?.uri].find((value) => typeof value === 'string')
    if (id === undefined || id === null) {
      if (method === 'notifications/cancelled') settle(open.get(keyOf(info, from, params?.requestId)) ?? 0, 'cancelled')
      return start({ kind: 'notification', method, subject, status: 'sent' })
    }
    open.set(keyOf(info, from, id), totals.lastId + 1)
    const status = method === 'subscriptions/listen' ? 'listening' : 'waiting'
    return start({ kind: 'request', method, subject, rpcId: id, status })
  }

  return {
    record,
    /** What must be left out of any export or link. */
    secrets: createSecrets(),
    amend,
    settle,
    /** An HTTP request that carries no frame. */
    recordHttp: (info: ConnectionInfo, method: string, text = '', oauth?: Exchange['oauth']) =>
      put({
        ...info,
        id: ++totals.lastId,
        kind: 'http',
        method,
        oauth,
        status: 'waiting',
        request: frameOf('client', text),
      }),
    /** Marks the open requests of a closed connection as unanswered. */
    markClosed(info: ConnectionInfo) {
      for (const id of open.values()) if (exchanges.get(id)?.connection === info.connection) settle(id, 'unanswered')
    },
    get: (id: number) => exchanges.get(id),
    /** Oldest first. */
    all: () => [...exchanges.values()],
    totals: totals as Readonly<typeof totals>,
    /** A pinned exchange is neither dropped nor cleared. */
    pinned: pinned as ReadonlySet<number>,
    togglePin(id: number) {
      if (!pinned.delete(id)) pinned.add(id)
      announce()
    },
    /** Keeps what is pinned, and what still waits for its reply. */
    clear() {
      for (const exchange of exchanges.values())
        if (!pinned.has(exchange.id) && exchange.status !== 'waiting') remove(exchange)
      totals.dropped = 0
      announce()
    },
    /** When a reply has just come, the listener also gets what it parses to. */
    subscribe,
  }
}

const encoder = new TextEncoder()

function statusOf(result: Message['result']): Status {
  if (!isRecord(result)) return 'protocol-error'
  if (result.resultType === 'input_required') return 'input-required'
  return result.isError ? 'tool-error' : 'ok'
}
