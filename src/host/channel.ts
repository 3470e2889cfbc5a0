import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import type { Exchange, ConnectionInfo } from './exchange.ts'
import { parseJson } from './json.ts'
import type { SignedIn } from './oauth/sign-in.ts'
import { recordedTransport } from './recorded-transport.ts'
import type { WireLog } from './wire-log.ts'

/** A transport that records every frame in the wire log. */
export interface Channel {
  info: ConnectionInfo
  transport: Transport
  /** Sends the text as it is, valid or not, bypassing the SDK's client. */
  sendRaw(text: string): Exchange
  /** Ends the session, on a transport that has sessions. */
  terminateSession?(): Promise<void>
  /** Signs in when the server refuses a request, and repeats it. */
  signedIn?: SignedIn
}

export function parseOrKeep(text: string): unknown {
  const value = parseJson(text)
  return value === undefined ? text : value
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
