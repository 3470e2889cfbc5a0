// Gives each request a span of its own in the caller's W3C trace, or in a new one. A handler that calls another server
// sends `ctx.mcpReq._meta.traceparent` along, and both hops then share one trace id.
import type { Server } from '@modelcontextprotocol/server'

const TRACEPARENT = /^00-(?!0{32})([\da-f]{32})-(?!0{16})[\da-f]{16}-([\da-f]{2})$/

const randomHex = (bytes: number) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, '0')).join('')

export const traceContext: Parameters<Server['use']>[1] = (request, ctx, next) => {
  const { traceparent, tracestate, ...meta } = ctx.mcpReq._meta ?? {}
  const [valid, traceId = randomHex(16), flags = '01'] =
    TRACEPARENT.exec(typeof traceparent === 'string' ? traceparent : '') ?? []
  // A vendor's state belongs to the trace that it came with.
  ctx.mcpReq._meta = { ...meta, traceparent: `00-${traceId}-${randomHex(8)}-${flags}`, tracestate: valid && tracestate }
  return next(request, ctx)
}
