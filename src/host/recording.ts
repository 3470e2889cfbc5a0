import type { Exchange } from './exchange.ts'
import { createWireLog, type WireLog } from './wire-log.ts'

export const RECORDING_FORMAT = { format: 'mcp-playground-traffic', version: 1 } as const

/** Exported traffic. A frame stays the text that crossed the transport, so nothing is rounded or reordered. */
export interface Recording {
  format: string
  version: number
  /** ISO 8601. */
  exportedAt: string
  /** How many older exchanges the log had dropped. */
  dropped: number
  /** Exchange ids. */
  pinned: number[]
  /** Oldest first. */
  exchanges: Exchange[]
}

export const recordingOf = (wire: WireLog): Recording => ({
  ...RECORDING_FORMAT,
  exportedAt: new Date().toISOString(),
  dropped: wire.totals.dropped,
  pinned: [...wire.pinned],
  exchanges: wire.all(),
})

/** The part of a wire log that the Traffic views need. It can't record frames. */
export type ReadonlyWireLog = Pick<WireLog, 'get' | 'all' | 'totals' | 'pinned' | 'togglePin' | 'subscribe'>

/** A read-only log of a recording's exchanges. */
export function logOf(recording: Recording): ReadonlyWireLog {
  const all = recording.exchanges.toSorted((a, b) => a.id - b.id)
  const byId = new Map(all.map((exchange) => [exchange.id, exchange]))
  const bytes = all.reduce((sum, { request, response }) => sum + request.bytes + (response?.bytes ?? 0), 0)
  // An empty wire log keeps the pins and notifies listeners when they change.
  const pins = createWireLog()
  for (const id of new Set(recording.pinned)) pins.togglePin(id)
  const totals = { bytes, dropped: recording.dropped, lastId: all.at(-1)?.id ?? 0 }
  return { ...pins, get: (id) => byId.get(id), all: () => all, totals }
}
