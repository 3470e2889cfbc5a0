import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/server'
import { CONNECTABLE } from '../importable.ts'
import type { FromSandbox, ToSandbox } from '../messages.ts'
import { CodeError, lineOf } from '../problem.ts'

type Event = Extract<ToSandbox, { is: 'connected' | 'from-server' | 'disconnected' }>

/** The learner's `transportTo`: each frame is a message to the page, which holds the real connection. */
export function createRemoteServers(post: (message: FromSandbox) => void) {
  const listeners = new Map<number, (event: Event) => void>()
  let lastId = 0

  function transportTo(name: string, { token }: { token?: string } = {}): Transport {
    const server = CONNECTABLE.find((known) => known === name)
    if (!server)
      throw new CodeError(`transportTo takes one of '${CONNECTABLE.join("', '")}', and can reach nothing else.`)
    if (token !== undefined && typeof token !== 'string') throw new CodeError('The token must be a string.')
    // This error is created now, while the learner's line is still on the stack.
    const origin = new Error()
    let id = 0
    const onClosed = () => listeners.delete(id) && transport.onclose?.()

    const transport: Transport = {
      start: () =>
        new Promise((resolve, reject) => {
          if (id) throw new CodeError('A transport serves one client, once. Call transportTo again.', lineOf(origin))
          listeners.set((id = ++lastId), (event) => {
            if (event.is === 'connected') return resolve()
            if (event.is === 'from-server') return transport.onmessage?.(event.frame as JSONRPCMessage)
            reject(new CodeError(event.reason, lineOf(origin)))
            onClosed()
          })
          post({ is: 'connect', id, server, token, line: lineOf(origin) })
        }),
      async send(frame) {
        if (!listeners.has(id)) throw new Error(`The connection to ${server} is closed.`)
        post({ is: 'to-server', id, frame })
      },
      async close() {
        if (listeners.has(id)) post({ is: 'disconnect', id })
        onClosed()
      },
    }
    return transport
  }

  return { transportTo, onEvent: (event: Event) => listeners.get(event.id)?.(event) }
}
