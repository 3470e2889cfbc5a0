import type { LogEntry } from '../../../servers/guards/log-calls.ts'
import type { Span } from '../../../servers/toolkit/trace.ts'

export interface Step extends Span {
  /** Its time, less what ran inside it. */
  ownMs: number
  /** The failure began here, and did not just pass through. */
  failedHere: boolean
}

/** A guard holds the next guard or the tool, and the tool holds the queries. */
export function stepsOf({ spans, durationMs }: LogEntry): Step[] {
  // The guard that writes the entry is around all the others, and its time is the entry's.
  const all: Span[] = [{ kind: 'guard', name: 'logCalls', startMs: 0, durationMs }, ...spans]
  return all.map((span, index) => {
    const later = all.slice(index + 1)
    const inside = { guard: later.slice(0, 1), tool: later, query: [] }[span.kind]
    return {
      ...span,
      ownMs: Math.max(0, span.durationMs - covered(inside)),
      failedHere: span.failure !== undefined && !inside.some(({ failure }) => failure === span.failure),
    }
  })
}

/** Queries may overlap, and then their shared time counts once. */
function covered(spans: Span[]) {
  let total = 0
  let reached = 0
  for (const { startMs, durationMs } of spans) {
    const end = Math.max(reached, startMs + durationMs)
    total += end - Math.max(reached, startMs)
    reached = end
  }
  return total
}
