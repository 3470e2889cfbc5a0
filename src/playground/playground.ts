import type { Transport } from '@modelcontextprotocol/client'
import type { Database, Postgres } from '../db/database.ts'
import { objectChannel } from '../host/channel.ts'
import type { ClientHandlers } from '../host/clients.ts'
import { openConnection, type Connection } from '../host/connection.ts'
import { REVISIONS, type ConnectionInfo, type Revision, type TransportKind } from '../host/exchange.ts'
import { toFailure } from '../host/failure.ts'
import { createWireLog, type WireLog } from '../host/wire-log.ts'
import type { Observe } from '../servers/guards/log-calls.ts'
import { createCallLog } from './call-log.ts'
import { localChannel } from './channels.ts'
import { shareDatabase } from './lend.ts'
import type { BuiltInServer } from './servers.ts'
import { createServices, type ServiceOptions } from './services.ts'
import { readToken } from './token.ts'
import { watchQueries } from './watch-queries.ts'

/** Starts a learner's server, as a host starts a process: one for each connection. Closing the transport ends it. */
export type Launch = (world: { db: Database; token?: string; observe: Observe }) => Promise<Transport>

export type Target = { revision?: Revision; token?: string } & (
  | { server: BuiltInServer; transport?: TransportKind }
  | { server: 'remote'; url: string }
  | { server: 'mine'; launch: Launch }
)

interface Options extends ServiceOptions {
  wire?: WireLog
  logs?: ReturnType<typeof createCallLog>
  onLent?: (lent: boolean) => void
}

type Changes = Pick<ServiceOptions, 'now' | 'adjust'>

export type Playground = ReturnType<typeof createPlayground>
/** Somewhere to run servers: the playground itself, or an experiment's view of it. */
export type Lab = Pick<Playground, 'db' | 'catalog' | 'wire' | 'logs' | 'deploy'>

/** The product without a screen: the one way to join a client to a server. */
export function createPlayground({ wire = createWireLog(), logs = createCallLog(), onLent, ...options }: Options) {
  const { db: postgres, onQuery } = watchQueries(options.db)
  const shared = shareDatabase(postgres, onLent)
  let connections = 0

  function deploy(db: Postgres, changes: Changes = {}) {
    const services = createServices({ ...options, ...changes, db })

    async function connect(target: Target, hooks: ClientHandlers = {}): Promise<Connection> {
      const { server, revision = REVISIONS[0] } = target
      const token = readToken(target.token)
      const transport = server === 'remote' ? 'http' : server === 'mine' ? 'memory' : (target.transport ?? 'memory')
      const newLine = (revision: Revision): ConnectionInfo => ({
        connection: ++connections,
        server,
        revision,
        transport,
      })
      if (server === 'remote') {
        const { connectRemote } = await import('./remote.ts')
        return connectRemote(wire, newLine, { url: target.url, token, revision }, hooks)
      }

      const line = newLine(revision)
      const observe = logs.add.bind(logs, server, line.connection)
      if (server === 'mine')
        return openConnection(wire, objectChannel(wire, line, await target.launch({ db, token, observe })), hooks)

      const local = await localChannel(wire, line, services[server], { token, observe })
      const connection = await openConnection(wire, local.channel, hooks).catch(async (cause: unknown) => {
        await local.server.close()
        const failure = toFailure(cause)
        if (failure.is !== 'http-error' || failure.status !== 401) throw cause
        throw new Error(
          'The server answered 401: this token is not valid. Traffic shows its WWW-Authenticate header.',
          { cause },
        )
      })
      return { ...connection, close: () => connection.close().finally(() => local.server.close()) }
    }

    return { connect, services }
  }

  const labOn = (db: Postgres) => ({
    db,
    catalog: options.catalog,
    wire,
    logs,
    /** A set of servers of its own, with fresh rate limits and idempotency keys. */
    deploy: (changes?: Changes) => deploy(db, changes),
  })

  const { connect, services } = deploy(shared.db)
  return {
    ...labOn(shared.db),
    onQuery,
    connect,
    /** Runs on the snapshot's data, alone, and then puts back what was there. Use only the lab that it is given. */
    experiment: <T>(run: (lab: ReturnType<typeof labOn>) => Promise<T>, signal?: AbortSignal) =>
      shared.lend(() => run(labOn(postgres)), signal),
    /** Empties the rate limits' windows and the idempotency keys. */
    forgetCalls: services.monsters.forget,
    async reset() {
      services.monsters.forget()
      await shared.db.reset()
    },
  }
}
