import type { Exchange } from '../host/exchange.ts'
import type { LogEntry } from '../servers/guards/log-calls.ts'

const ENTRIES_KEPT = 10_000

export interface LoggedCall extends LogEntry {
  id: number
  server: string
  connection: number
}

export type CallLog = ReturnType<typeof createCallLog>

/** What the servers in this page told their operator. None of it crossed the wire. */
export function createCallLog() {
  const entries = new Set<LoggedCall>()
  const byRequest = new Map<string, LoggedCall[]>()
  const listeners = new Set<() => void>()
  const totals = { dropped: 0, lastId: 0 }
  const keyOf = (connection: number, requestId: unknown) => JSON.stringify([connection, requestId])
  const announce = () => listeners.forEach((listener) => listener())

  return {
    add(server: string, connection: number, entry: LogEntry) {
      const call = { id: ++totals.lastId, server, connection, ...entry }
      const key = keyOf(connection, entry.requestId)
      entries.add(call)
      byRequest.set(key, [...(byRequest.get(key) ?? []), call])
      const [oldest = call] = entries
      if (entries.size > ENTRIES_KEPT) {
        entries.delete(oldest)
        byRequest.delete(keyOf(oldest.connection, oldest.requestId))
        totals.dropped++
      }
      announce()
    },
    /** In 2025-11-25 a call that asks the user runs twice within one exchange. */
    of: ({ connection, rpcId, request }: Exchange) =>
      (request.from === 'client' && byRequest.get(keyOf(connection, rpcId))) || [],
    /** Oldest first. */
    all: () => [...entries],
    totals: totals as Readonly<typeof totals>,
    clear() {
      entries.clear()
      byRequest.clear()
      totals.dropped = 0
      announce()
    },
    subscribe(listener: () => void) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  }
}
