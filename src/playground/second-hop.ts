import type { Transport } from '@modelcontextprotocol/client'
import { followRevision } from '../host/connection.ts'
import type { ConnectionInfo } from '../host/exchange.ts'
import type { WireLog } from '../host/wire-log.ts'
import type { Service } from '../servers/service.ts'
import { localChannel } from './channels.ts'

/** A recorded transport for a server's own client. That client picks the revision, so it is read from the frames. */
export async function secondHop(
  wire: WireLog,
  line: ConnectionInfo,
  service: Service,
  session: Parameters<Service['open']>[0],
): Promise<Transport> {
  const { channel, server } = await localChannel(wire, line, service, session)
  const { transport } = channel
  const stopFollowing = followRevision(wire, line)
  const close = transport.close.bind(transport)
  transport.close = async () => {
    // Closing the server's end closes this one again.
    transport.close = close
    stopFollowing()
    await close()
    await server.close()
    wire.markClosed(line)
  }
  return transport
}
