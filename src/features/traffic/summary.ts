import type { Exchange } from '../../host/exchange.ts'

interface Params {
  requestId?: unknown
  progressToken?: unknown
  progress?: unknown
  total?: unknown
  message?: unknown
  inputResponses?: unknown
  _meta?: { progressToken?: unknown }
}

/** The largest frame that is worth parsing for a row or a link. */
const PARSED_BYTES = 50_000

export function paramsOf({ kind, request }: Exchange): Params {
  if (kind === 'stray' || kind === 'http' || request.bytes > PARSED_BYTES) return {}
  try {
    return (JSON.parse(request.text) as { params?: Params }).params ?? {}
  } catch {
    return {} // masking a token can break a frame's JSON
  }
}

/** The short text that a row shows after the method. */
export function summaryOf(exchange: Exchange): string {
  const { requestId, progress, total, message, inputResponses } = paramsOf(exchange)
  const parts = [
    exchange.subject,
    exchange.oauth && `OAuth: ${exchange.oauth}`,
    inputResponses !== undefined && '(retry)',
    requestId !== undefined && `id ${JSON.stringify(requestId)}`,
    typeof progress === 'number' && (typeof total === 'number' ? `${progress}/${total}` : `${progress}`),
    typeof message === 'string' && message,
  ]
  return parts.filter(Boolean).join(' ').slice(0, 100)
}
