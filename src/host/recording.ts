import type { Exchange } from './exchange.ts'
import { LEFT_OUT, type Secrets } from './secrets.ts'
import { createWireLog, type WireLog } from './wire-log.ts'

export const RECORDING_FORMAT = { format: 'mcp-playground-traffic', version: 2 } as const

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

/** These hold only our own words, or the origin. */
const OWN_FIELDS = ['transport', 'kind', 'status', 'from', 'url', 'client', 'server', 'oauth']

function withoutSecrets({ http, ...exchange }: Exchange, secrets: Secrets): Exchange {
  const origin = http && (/^\w+:\/\/[^/?#]*/.exec(http.url)?.[0] ?? '')
  const shows = (text: string) => secrets.showIn(text, origin)
  const headers = (all: Record<string, string>) =>
    Object.fromEntries(
      Object.entries(all)
        .filter(([name]) => !shows(name))
        // Whoever knows a session's id may be able to use the session.
        .map(([name, value]) => [name, name === 'mcp-session-id' || shows(value) ? LEFT_OUT : value]),
    )
  const shown = {
    ...exchange,
    rpcId: shows(JSON.stringify(exchange.rpcId) ?? '') ? LEFT_OUT : exchange.rpcId,
    http: http && {
      ...http,
      url: origin ?? '',
      requestHeaders: headers(http.requestHeaders),
      responseHeaders: http.responseHeaders && headers(http.responseHeaders),
    },
  }
  return secrets.omitFrom(shown, OWN_FIELDS, origin)
}

export const recordingOf = (wire: WireLog): Recording => ({
  ...RECORDING_FORMAT,
  exportedAt: new Date().toISOString(),
  dropped: wire.totals.dropped,
  pinned: [...wire.pinned],
  exchanges: wire.all().map((exchange) => withoutSecrets(exchange, wire.secrets)),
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
