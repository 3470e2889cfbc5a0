import type { LogEntry, Span } from '../../../servers/middleware/log-calls.ts'

export interface Step extends Span {
  /** The span's duration, minus that of the spans inside it. */
  ownMs: number
  /** True if the failure started in this span, and not in one inside it. */
  failedHere: boolean
}

/** Spans nest: a guard contains the next guard or the tool, and the tool contains the queries. */
export function stepsOf({ spans, durationMs }: LogEntry): Step[] {
  // logCalls wraps all the other guards, so its duration is that of the whole entry.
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

/** The total time that the spans cover. Where they overlap, the time counts once. */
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
