import { InMemoryTransport } from '@modelcontextprotocol/server'
import type { Service } from '../service.ts'
import { serveStream } from './stream.ts'

/** Serves one client in this process, and returns that client's transport. */
export function serveInMemory(service: Service, session: Parameters<Service['open']>[0]) {
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair()
  serveStream(service, session, serverEnd)
  return clientEnd
}
