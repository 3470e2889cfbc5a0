import { isJSONRPCRequest, isSpecType, parseJSONRPCMessage, type Transport } from '@modelcontextprotocol/server'
import { SANDBOX_LIMITS, type FromSandbox, type ToSandbox } from './messages.ts'
import { CodeError } from './problem.ts'

export interface OtherServers {
  /** Opens a connection to one of the page's servers. Closing the transport ends it. */
  connectTo(server: string, token?: string): Promise<Transport>
  /** The servers that a lesson has replaced with its own, which may never answer. */
  planted?: string[]
}

type Message = Extract<FromSandbox, { is: 'connect' | 'to-server' | 'disconnect' }>

interface Connection {
  server: string
  /** Absent until the server has loaded. */
  transport?: Transport
  /** The ids of the requests that the server has yet to answer. */
  unanswered: Set<unknown>
}

/** The page's end of the connections that a learner's clients make. `onAnswer` is told of each reply by a server. */
export function createServerConnections(
  { connectTo, planted = [] }: OtherServers,
  post: (message: ToSandbox) => void,
  onAnswer: () => void,
) {
  const open = new Map<number, Connection>()

  function end(id: number, reason: string) {
    const connection = open.get(id)
    if (!open.delete(id)) return
    post({ is: 'disconnected', id, reason })
    void connection?.transport?.close()
  }

  async function connect(id: number, connection: Connection, token?: string) {
    const transport = await connectTo(connection.server, token)
    if (open.get(id) !== connection) return transport.close()
    connection.transport = transport
    transport.onclose = () => end(id, `${connection.server} closed the connection.`)
    transport.onmessage = (frame) => {
      if (!('method' in frame) && connection.unanswered.delete(frame.id)) onAnswer()
      post({ is: 'from-server', id, frame })
    }
    await transport.start()
    post({ is: 'connected', id })
  }

  const endWith = (id: number, server: string) => (error: unknown) =>
    end(id, `The connection to ${server} failed: ${error instanceof Error ? error.message : String(error)}`)

  return {
    /** Throws if the message is malformed or goes over a limit. */
    receive(message: Message) {
      const { id } = message
      if (message.is === 'disconnect') return end(id, 'The client closed the connection.')
      if (message.is === 'connect') {
        if (open.has(id)) throw new Error('That id is in use.')
        if (open.size >= SANDBOX_LIMITS.connections)
          throw new CodeError(
            `The server was stopped: it had over ${SANDBOX_LIMITS.connections} clients connected at once. ` +
              'Connect once and keep the client, or close it after use.',
            message.line,
          )
        const connection = { server: message.server, unanswered: new Set() }
        open.set(id, connection)
        return void connect(id, connection, message.token).catch(endWith(id, message.server))
      }
      const frame = parseJSONRPCMessage(message.frame)
      const connection = open.get(id)
      // The connection may have closed while the frame was on its way.
      if (!connection?.transport) return
      if (isJSONRPCRequest(frame) && frame.method !== 'subscriptions/listen') connection.unanswered.add(frame.id)
      if (isSpecType.CancelledNotification(frame)) connection.unanswered.delete(frame.params.requestId)
      connection.transport.send(frame).catch(endWith(id, connection.server))
    },
    /** Whether a built-in server is loading or working. Like the database's time, that is not the learner's. */
    isWaiting: () =>
      [...open.values()].some(
        ({ server, transport, unanswered }) => !planted.includes(server) && (!transport || unanswered.size > 0),
      ),
    closeAll: () => open.forEach((_, id) => end(id, 'The server has ended.')),
  }
}
