import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import type { Exchange, Frame } from './exchange.ts'

type Recorder = (from: Frame['from'], text: string, message: JSONRPCMessage) => Exchange | undefined

/**
 * The key of a callback in a request's params, which is given the request's exchange. The SDKs copy params with their
 * symbols, also when they repeat a request with input, and JSON leaves symbols out.
 */
export const ON_SENT = Symbol('onSent')
type Tagged = { params?: { [ON_SENT]?: (exchange?: Exchange) => void } }

/** Wraps a transport so that `record` is called with every message, in both directions. */
export function recordedTransport(transport: Transport, record: Recorder): Transport {
  // An in-memory pair passes objects by reference. Forwarding a parsed copy ensures that only the recorded text gets
  // through.
  function recordAndCopy(from: Frame['from'], message: JSONRPCMessage) {
    const text = JSON.stringify(message)
    const copy = JSON.parse(text) as JSONRPCMessage
    const exchange = record(from, text, copy)
    const { params } = message as Tagged
    params?.[ON_SENT]?.(exchange)
    return copy
  }
  const overrides: Pick<Transport, 'send' | 'onmessage'> = {
    onmessage: undefined,
    send: (message, options) => transport.send(recordAndCopy('client', message), options),
  }
  transport.onmessage = (message, extra) => {
    const copy = recordAndCopy('server', message)
    overrides.onmessage?.(copy, extra)
  }
  const holder = (key: string | symbol) => (Object.hasOwn(overrides, key) ? overrides : transport)
  return new Proxy(transport, {
    get(_, key) {
      const value: unknown = Reflect.get(holder(key), key)
      // Handlers such as onclose are compared by identity, so only methods are bound.
      return typeof value === 'function' && !Object.hasOwn(holder(key), key) ? value.bind(transport) : value
    },
    set: (_, key, value) => Reflect.set(holder(key), key, value),
  })
}
