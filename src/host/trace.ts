// W3C trace context, as MCP carries it in `_meta`: "00", the trace's id, the sender's span, and flags.
import type { Exchange } from './exchange.ts'
import { parseJson } from './json.ts'

const randomHex = (bytes: number) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, '0')).join('')

export const startTrace = () => ({ traceparent: `00-${randomHex(16)}-${randomHex(8)}-01` })

export function traceIdOf({ request: { text } }: Exchange) {
  if (!text.includes('traceparent')) return undefined
  const { traceparent } = (parseJson(text) as { params?: { _meta?: { traceparent?: unknown } } })?.params?._meta ?? {}
  return typeof traceparent === 'string' ? /^00-([\da-f]{32})-/.exec(traceparent)?.[1] : undefined
}
