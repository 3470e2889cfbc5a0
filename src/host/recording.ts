import type { Exchange } from './exchange.ts'
import type { WireLog } from './wire-log.ts'

/** Exported traffic. A frame stays the text that crossed the transport, so nothing is rounded or reordered. */
export interface Recording {
  format: 'mcp-playground-traffic'
  version: 1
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
  format: 'mcp-playground-traffic',
  version: 1,
  exportedAt: new Date().toISOString(),
  dropped: wire.totals.dropped,
  pinned: [...wire.pinned],
  exchanges: wire.all(),
})
