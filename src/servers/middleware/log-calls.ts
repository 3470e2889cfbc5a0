// Writes one log entry for each call. Put it first, so that it also logs what other guards or the SDK refuse.
import {
  ProtocolError,
  type CallToolResult,
  type Result,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server'

type Middleware = Parameters<Server['use']>[1]

export interface Span {
  kind: 'guard' | 'tool' | 'query'
  name: string
  /** Since the call began. */
  startMs: number
  /** With all that ran inside it. */
  durationMs: number
  /** The code of the refusal or error that passed through it. */
  failure?: string
  sql?: string
  rows?: number
}

export interface LogEntry {
  at: string
  /** The JSON-RPC id, which ties the entry to its frames. */
  requestId: string | number
  /** The name of the tool or prompt, or the URI of the resource. */
  tool: string
  userId: string
  durationMs: number
  ok: boolean
  errorCode: string | null
  reason?: string
  cause?: string
  /** From the request's W3C `traceparent`. It is the same at every server that the call passed. */
  traceId?: string
  spans: Span[]
}

export type Observe = (entry: LogEntry) => void

/** Whatever runs inside this guard may add spans, and the cause of a failure that the caller is not told. */
export type Logged = ServerContext & { trace?: { spans: Span[]; elapsed: () => number }; cause?: string }

const maskAddresses = (text: string) => text.replace(/(\S)\S*@/g, '$1***@')

/** `mask` cleans a call's `reason`, the only argument that is logged. */
export const logCalls =
  (log: Observe, mask = maskAddresses): Middleware =>
  async (request, ctx: Logged, next) => {
    if (/\/(list|complete)$/.test(request.method)) return next(request, ctx)
    const began = performance.now()
    const trace = (ctx.trace = { spans: [], elapsed: () => Math.round((performance.now() - began) * 1000) / 1000 })
    let failure: string | undefined
    try {
      const result = await next(request, ctx)
      // A call that only asked the user a question has not done its work, and must not be logged as if it had.
      failure = result.resultType === 'input_required' ? 'input_required' : codeOfResult(result)
      return result
    } catch (error) {
      failure = codeOfThrow(error)
      throw error
    } finally {
      const auth = ctx.http?.authInfo
      const { reason } = Object(request.params?.arguments) as { reason?: unknown }
      log({
        at: new Date().toISOString(),
        requestId: request.id,
        tool: String(request.params?.name ?? request.params?.uri).slice(0, 64),
        userId: auth ? pseudonym(JSON.stringify(auth.extra?.sub ?? auth.clientId)) : 'guest',
        durationMs: trace.elapsed(),
        ok: !failure,
        errorCode: failure && ctx.mcpReq.signal.aborted ? 'cancelled' : (failure ?? null),
        reason: typeof reason === 'string' ? mask(reason.slice(0, 400)).slice(0, 200) : undefined,
        cause: ctx.cause,
        traceId: /^"00-([\da-f]{32})-/.exec(JSON.stringify(ctx.mcpReq._meta?.traceparent ?? ''))?.[1],
        spans: trace.spans,
      })
    }
  }

/** The SDK's own refusals carry no code, so these two tell them by their words. */
export function codeOfResult(result: Result) {
  if (!result.isError) return undefined
  const { code } = Object(result._meta?.['mcp-playground/error']) as { code?: string }
  const [first] = (result as Partial<CallToolResult>).content ?? []
  return (
    code ?? (first?.type === 'text' && first.text.startsWith('Input validation error') ? 'invalid_arguments' : 'error')
  )
}

export function codeOfThrow(error: unknown) {
  if (!(error instanceof ProtocolError)) return 'error'
  const { code } = Object(error.data) as { code?: string }
  return code ?? (/^Tool .* not found$/s.test(error.message) ? 'unknown_tool' : 'protocol_error')
}

/** An FNV-1a hash groups one user's calls without naming the user. It has no secret, so a known id can be matched. */
function pseudonym(id: string) {
  let hash = 0xcbf29ce484222325n
  for (const byte of new TextEncoder().encode(id)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
  return `u_${hash.toString(16).padStart(16, '0').slice(0, 12)}`
}
