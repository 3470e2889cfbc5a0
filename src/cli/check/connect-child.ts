// The SDK's stdio transport parses each line before anyone sees it. This one records the line itself, so that long
// numbers and malformed replies are read exactly as the page reads them over HTTP.
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import type { Channel } from '../../host/channel.ts'
import { openConnection } from '../../host/connection.ts'
import type { ConnectionInfo, Revision } from '../../host/exchange.ts'
import { isRecord, parseJson } from '../../host/json.ts'
import { recordedTransport } from '../../host/recorded-transport.ts'
import type { WireLog } from '../../host/wire-log.ts'
import { JSON_LIMITS, pastJsonLimits } from '../../json-limits.ts'
import { splitLines } from '../lines.ts'
import type { Child } from './child.ts'

function stdioChannel(wire: WireLog, info: ConnectionInfo, child: Child): Channel {
  const send = (text: string) => void child.stdin.write(`${text}\n`)

  /** No request that is waiting will get a reply that can be read. */
  function failWaiting(problem: string) {
    for (const { id, status } of wire.all()) if (status === 'waiting') wire.settle(id, 'unanswered', problem)
  }

  const read = splitLines(JSON_LIMITS.length, (line) => {
    const excess = line.startsWith('{') && pastJsonLimits(line)
    if (excess) return failWaiting(`The server sent a message that is ${excess}.`)
    // Hosts skip the lines that a server logs to stdout by mistake.
    const message = parseJson(line)
    if (!isRecord(message)) return
    wire.record(info, 'server', line, message)
    transport.onmessage?.(message as JSONRPCMessage)
  })

  const transport: Transport = {
    async start() {
      child.stdout.on('data', read)
      void child.exited.then((how) => {
        failWaiting(how)
        return transport.close()
      })
    },
    send: async (message) => send(JSON.stringify(message)),
    async close() {
      child.stdout.off('data', read)
      transport.onclose?.()
    },
  }
  return {
    info,
    transport: recordedTransport(transport, (from, text, message) =>
      from === 'client' ? wire.record(info, from, text, message) : undefined,
    ),
    sendRaw(text) {
      send(text)
      return wire.record(info, 'client', text, parseJson(text))
    },
  }
}

/**
 * Starts with 2025-11-25, since an older stdio server may exit or stay silent on any first message but `initialize`.
 * A server that refuses it is asked again in 2026-07-28.
 */
export function connectChild(wire: WireLog, newLine: (revision: Revision) => ConnectionInfo, child: Child) {
  const attempt = (revision: Revision) => openConnection(wire, stdioChannel(wire, newLine(revision), child))
  return attempt('2025-11-25').catch((error: unknown) => {
    if (!wire.all().some(({ status }) => status === 'protocol-error')) throw error
    return attempt('2026-07-28').catch(() => Promise.reject(error))
  })
}
