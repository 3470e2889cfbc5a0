import type { Exchange } from '../host/exchange.ts'
import { createListeners } from '../host/listeners.ts'
import type { LogEntry } from '../servers/middleware/log-calls.ts'

const ENTRIES_KEPT = 10_000
export const LOGGED = ['tools/call', 'resources/read', 'prompts/get']

export interface LoggedCall extends LogEntry {
  id: number
  server: string
  connection: number
  /** Uses the same clock as frame times, to tell apart two requests that used the same id. */
  addedAt: number
}

/** The log lines of the servers in this page. They are for the operator, and never cross the wire. */
export function createCallLog() {
  const entries = new Set<LoggedCall>()
  const byRequest = new Map<string, LoggedCall[]>()
  const listeners = createListeners()
  const totals = { dropped: 0, lastId: 0, changes: 0 }
  let lostUntil = 0
  const keyOf = (connection: number, requestId: unknown) => JSON.stringify([connection, requestId])
  const now = () => performance.timeOrigin + performance.now()

  function announce() {
    totals.changes++
    listeners.announce()
  }

  return {
    add(server: string, connection: number, entry: LogEntry) {
      const call = { id: ++totals.lastId, server, connection, addedAt: now(), ...entry }
      const key = keyOf(connection, entry.requestId)
      entries.add(call)
      byRequest.set(key, [...(byRequest.get(key) ?? []), call])
      const [oldest = call] = entries
      if (entries.size > ENTRIES_KEPT) {
        entries.delete(oldest)
        const oldestKey = keyOf(oldest.connection, oldest.requestId)
        const sameRequest = byRequest.get(oldestKey)
        sameRequest?.shift()
        if (!sameRequest?.length) byRequest.delete(oldestKey)
        lostUntil = oldest.addedAt
        totals.dropped++
      }
      announce()
    },
    of({ connection, method, rpcId, request, response }: Exchange) {
      if (request.from !== 'client' || !LOGGED.includes(method ?? '')) return []
      const calls = byRequest.get(keyOf(connection, rpcId)) ?? []
      return calls.filter(({ addedAt }) => addedAt >= request.at && addedAt <= (response?.at ?? Infinity))
    },
    /** Whether entries from the time of this exchange have been dropped or cleared. */
    mayHaveLost: ({ request }: Exchange) => request.at <= lostUntil,
    /** Oldest first. */
    all: () => [...entries],
    totals: totals as Readonly<typeof totals>,
    clear() {
      entries.clear()
      byRequest.clear()
      totals.dropped = 0
      lostUntil = now()
      announce()
    },
    subscribe: listeners.subscribe,
  }
}
