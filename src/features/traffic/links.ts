import type { Exchange } from '../../host/exchange.ts'
import type { ReadonlyWireLog } from '../../host/recording.ts'
import { traceIdOf } from '../../host/trace.ts'
import { paramsOf, summaryOf } from './summary.ts'

interface TrafficLink {
  label: string
  exchange: Exchange
}

/** How many exchanges to look through on each side. */
const SEARCHED = 300

/** How `later` relates to `call`, if it does, as a label for each direction of the link. */
function relation(call: Exchange, later: Exchange) {
  if (call.kind !== 'request') return
  // A retry keeps its trace, so a second hop belongs to the first hop that had no reply yet.
  if (later.client === call.server && later.request.seq < (call.response?.seq ?? Infinity)) {
    const trace = traceIdOf(later)
    if (trace && trace === traceIdOf(call))
      return { forward: `Second hop, to ${later.server}`, back: `First hop, to ${call.server}` }
  }
  if (call.connection !== later.connection) return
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

/** The exchanges related to this one: progress, a cancellation, an elicitation, a retry or the other hop. */
export function linksOf(wire: ReadonlyWireLog, exchange: Exchange): TrafficLink[] {
  const links: TrafficLink[] = []
  for (let id = exchange.id - 1; id >= exchange.id - SEARCHED; id--) {
    const earlier = wire.get(id)
    const found = earlier && relation(earlier, exchange)
    // The nearest on its own connection, and the nearest on the other hop.
    if (found && !links.some((link) => link.exchange.connection === earlier.connection))
      links.push({ label: found.back, exchange: earlier })
  }
  for (let id = exchange.id + 1; id <= exchange.id + SEARCHED; id++) {
    const later = wire.get(id)
    const found = later && relation(exchange, later)
    if (found) links.push({ label: found.forward, exchange: later })
    if (found?.last) break
  }
  return links
}
