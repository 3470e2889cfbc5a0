import type { Connection } from '../connection.ts'
import { createVetting, type Change, type Definitions, type Pin } from './definitions.ts'
import { createToolRouter } from './tool-router.ts'

interface Options {
  trusted: (server: string) => boolean
  pinOf?: (connection: Connection) => Pin | undefined
  ask: (server: string, changes: Change[], signal: AbortSignal) => Promise<boolean>
}

/** What the model is offered: of all that the servers list, the definitions that the user has accepted. */
export async function createOffer(connections: Connection[], { trusted, pinOf, ask }: Options) {
  const servers = await Promise.all(
    connections.map(async (connection) => {
      const listing = await connection.list()
      const vet = createVetting(pinOf?.(connection) ?? {})
      return { connection, listing, vet, unvetted: listing as Definitions | undefined }
    }),
  )
  let router = createToolRouter(servers)

  /** Lists a server again, since it need not announce a change. If that fails, it keeps what was accepted. */
  async function check(connection: Connection, signal: AbortSignal) {
    const server = servers.find((each) => each.connection === connection)
    const name = connection.info.server
    if (!server || trusted(name)) return true
    const listed = server.unvetted ?? (await connection.list({ only: 'definitions', signal }).catch(() => {}))
    if (!listed) return false
    const vetted = await server.vet(listed, (changes) => ask(name, changes, signal))
    server.listing = { ...server.listing, ...vetted }
    server.unvetted = undefined
    router = createToolRouter(servers)
    return true
  }

  return {
    get router() {
      return router
    },
    check,
    async checkAll(signal: AbortSignal) {
      for (const connection of connections) await check(connection, signal)
      signal.throwIfAborted()
    },
  }
}
