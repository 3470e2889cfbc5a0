import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import type { Exchange, ConnectionInfo } from './exchange.ts'
import { recordedTransport } from './recorded-transport.ts'
import type { WireLog } from './wire-log.ts'

/** A transport whose every frame lands in the wire log. */
export interface Channel {
  info: ConnectionInfo
  transport: Transport
  /** Sends the text past the client, whatever it holds. */
  sendRaw(text: string): Exchange
  /** Says goodbye, where the transport has a way to. */
  terminateSession?(): Promise<void>
}

export function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

/** For a transport that carries objects, such as one end of an in-memory pair. */
export function objectChannel(wire: WireLog, info: ConnectionInfo, transport: Transport): Channel {
  return {
    info,
    transport: recordedTransport(transport, (...frame) => wire.record(info, ...frame)),
    sendRaw(text) {
      const message = parseOrKeep(text)
      const exchange = wire.record(info, 'client', text, message)
      transport.send(message as JSONRPCMessage).catch(() => wire.amend(exchange.id, { status: 'unanswered' }))
      return exchange
    },
  }
}
