import { digest } from '../toolkit/digest.ts'
import type { Call, Guard } from '../toolkit/guard.ts'
import { GUEST, type Outcome } from '../toolkit/tool.ts'
import type { Span } from '../toolkit/trace.ts'
import { mask } from './redact.ts'

export interface LogEntry {
  at: string
  /** The JSON-RPC id, which ties the entry to its frames. */
  requestId: string | number
  tool: string
  userId: string
  durationMs: number
  ok: boolean
  errorCode: string | null
  reason?: string
  cause?: string
  spans: Span[]
}

export type Observe = (entry: LogEntry) => void

/** Put this guard first, so that it also logs the calls that other guards refuse. */
export const logCalls =
  (observe: Observe): Guard =>
  async (call, next) => {
    const { reason } = call.args
    let outcome: Outcome | undefined
    try {
      return (outcome = await next())
    } finally {
      const errorCode = errorCodeOf(call, outcome)
      observe({
        at: new Date().toISOString(),
        requestId: call.request.id,
        tool: call.tool.name,
        // A hash still groups one user's calls, without naming the user to whoever reads the log.
        userId: call.caller === GUEST ? GUEST.id : `u_${digest(call.caller.id)}`,
        durationMs: call.trace.elapsed(),
        ok: errorCode === null,
        errorCode,
        reason: typeof reason === 'string' ? mask(reason.slice(0, 400)).slice(0, 200) : undefined,
        cause: call.cause,
        // The first span is this guard's own, which is still open.
        spans: call.trace.spans.slice(1),
      })
    }
  }

function errorCodeOf(call: Call, outcome?: Outcome) {
  if (outcome && outcome.is !== 'refusal') return null
  return call.request.signal.aborted ? 'cancelled' : (outcome?.code ?? 'internal')
}
