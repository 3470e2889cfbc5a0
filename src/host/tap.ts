import type { Transport } from '@modelcontextprotocol/client'
import type { Frame } from './exchange.ts'

/** The same transport, with `record` told of each message in both directions. The client notices nothing. */
export function tap(transport: Transport, record: (from: Frame['from'], message: unknown) => void): Transport {
  const own: Pick<Transport, 'send' | 'onmessage'> = {
    onmessage: undefined,
    send(message, options) {
      record('client', message)
      return transport.send(message, options)
    },
  }
  transport.onmessage = (message, extra) => {
    record('server', message)
    own.onmessage?.(message, extra)
  }
  const holder = (key: string | symbol) => (Object.hasOwn(own, key) ? own : transport)
  return new Proxy(transport, {
    get(_, key) {
      const value: unknown = Reflect.get(holder(key), key)
      // Handlers such as onclose are compared by identity, so only methods are bound.
      return typeof value === 'function' && !Object.hasOwn(holder(key), key) ? value.bind(transport) : value
    },
    set: (_, key, value) => Reflect.set(holder(key), key, value),
  })
}
