import type { Exchange } from '../../host/exchange.ts'
import { OAUTH_STEPS } from '../../host/oauth/steps.ts'
import type { ReadonlyWireLog } from '../../host/recording.ts'

interface TrafficLink {
  label: string
  exchange: Exchange
}

interface Params {
  requestId?: unknown
  progressToken?: unknown
  progress?: unknown
  total?: unknown
  message?: unknown
  inputResponses?: unknown
  _meta?: { progressToken?: unknown }
}

/** How many exchanges to look through on each side, and the largest frame worth parsing for it. */
const SEARCH_LIMITS = { exchanges: 300, bytes: 50_000 }

function paramsOf({ kind, request }: Exchange): Params {
  if (kind === 'stray' || kind === 'http' || request.bytes > SEARCH_LIMITS.bytes) return {}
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
    exchange.oauth && `OAuth: ${OAUTH_STEPS[exchange.oauth].label}`,
    inputResponses !== undefined && '(retry)',
    requestId !== undefined && `id ${JSON.stringify(requestId)}`,
    typeof progress === 'number' && (typeof total === 'number' ? `${progress}/${total}` : `${progress}`),
    typeof message === 'string' && message,
  ]
  return parts.filter(Boolean).join(' ').slice(0, 100)
}

/** How `later` relates to `call`, if it does, as a label for each direction of the link. */
function relation(call: Exchange, later: Exchange) {
  if (call.kind !== 'request' || call.connection !== later.connection) return
  const sameSide = call.request.from === later.request.from
  const during = call.response ? later.request.seq < call.response.seq : call.status === 'waiting'

  if (later.method === 'notifications/cancelled' && sameSide && paramsOf(later).requestId === call.rpcId)
    return { forward: 'Cancellation', back: 'The request that it cancels' }
  if (later.method === 'notifications/progress' && !sameSide) {
    const token = paramsOf(call)._meta?.progressToken
    if (token !== undefined && token === paramsOf(later).progressToken)
      return { forward: `Progress ${summaryOf(later)}`, back: 'The request that it reports on' }
  }
  // No field links an elicitation or a retry to its call, so these two are matched by order.
  if (later.method === 'elicitation/create' && !sameSide && during && call.method === 'tools/call')
    return { forward: 'The server’s question meanwhile', back: 'The call that was waiting' }
  if (call.status === 'input-required' && !during && call.method === later.method && call.subject === later.subject)
    if (paramsOf(later).inputResponses)
      return { forward: 'The retry, with the answer', back: 'The first try, with the question', last: true }
}

/** The exchanges related to this one: progress, a cancellation, an elicitation or a retry. */
export function linksOf(wire: ReadonlyWireLog, exchange: Exchange): TrafficLink[] {
  const links: TrafficLink[] = []
  for (let id = exchange.id - 1; id >= exchange.id - SEARCH_LIMITS.exchanges && links.length === 0; id--) {
    const earlier = wire.get(id)
    const found = earlier && relation(earlier, exchange)
    if (found) links.push({ label: found.back, exchange: earlier })
  }
  for (let id = exchange.id + 1; id <= exchange.id + SEARCH_LIMITS.exchanges; id++) {
    const later = wire.get(id)
    const found = later && relation(exchange, later)
    if (found) links.push({ label: found.forward, exchange: later })
    if (found?.last) break
  }
  return links
}
