import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import type { Exchange, Line } from './exchange.ts'
import { tap } from './tap.ts'
import type { WireLog } from './wire-log.ts'

/** A transport whose every frame lands in the wire log. */
export interface Channel {
  line: Line
  transport: Transport
  /** Sends the text past the client, whatever it holds. */
  inject(text: string): Exchange
  /** Says goodbye, where the transport has a way to. */
  leave?(): Promise<void>
}

export function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

/** For a transport that carries objects, such as one end of an in-memory pair. */
export function objectChannel(wire: WireLog, line: Line, transport: Transport): Channel {
  return {
    line,
    transport: tap(transport, (...frame) => wire.record(line, ...frame)),
    inject(text) {
      const message = parseOrKeep(text)
      const exchange = wire.record(line, 'client', text, message)
      transport.send(message as JSONRPCMessage).catch(() => wire.amend(exchange.id, { status: 'unanswered' }))
      return exchange
    },
  }
}
