import type { Transport } from '@modelcontextprotocol/client'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { objectChannel, type Channel } from '../host/channel.ts'
import type { ConnectionInfo } from '../host/exchange.ts'
import type { WireLog } from '../host/wire-log.ts'
import type { Service } from '../servers/service.ts'
import { serveStream } from '../servers/transports/stream.ts'

type Session = Parameters<Service['open']>[0]

/** Starts the server's end of a connection inside this page or process, and returns the client's end. */
export async function localChannel(wire: WireLog, line: ConnectionInfo, service: Service, session: Session) {
  if (line.transport === 'memory') {
    const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair() as unknown as [Transport, Transport]
    return { channel: objectChannel(wire, line, clientEnd), server: serveStream(service, session, serverEnd) }
  }

  const [{ serveHttp }, { httpChannel }] = await Promise.all([
    import('../servers/transports/http.ts'),
    import('../host/http-channel.ts'),
  ])
  const server = serveHttp(service, session.observe)
  const channel: Channel = await httpChannel(wire, line, {
    // The name is reserved and never resolves: requests go straight to the handler.
    url: new URL(`https://${line.server}.invalid/mcp`),
    token: session.token,
    fetch: (url, init) => server.fetch(readableRequest(url, init)),
  })
  return { channel, server }
}

/** The SDK reads a request, and its clones, through `body`, which Firefox lacks. */
export function readableRequest(url: string | URL, init?: RequestInit): Request {
  const request = new Request(url, init)
  if (request.body !== undefined) return request
  return Object.assign(request, { body: new Response(init?.body).body, clone: () => readableRequest(url, init) })
}
