import type { Transport } from '@modelcontextprotocol/client'
import type { Database } from '../db/database.ts'
import type { Postgres } from '../db/engine.ts'
import { objectChannel } from '../host/channel.ts'
import type { ClientHandlers } from '../host/clients.ts'
import { openConnection, type Connection } from '../host/connection.ts'
import { REVISIONS, type ConnectionInfo, type Revision, type TransportKind } from '../host/exchange.ts'
import type { SignIn } from '../host/oauth/sign-in.ts'
import type { Fetch } from '../host/recorded-fetch.ts'
import { createWireLog, type WireLog } from '../host/wire-log.ts'
import type { Observe } from '../servers/middleware/log-calls.ts'
import { BUILT_IN_SERVERS, serverInfo, type ServiceOptions } from '../servers/registry.ts'
import type { Reach, Service } from '../servers/service.ts'
import { createCallLog } from './call-log.ts'
import { localChannel } from './channels.ts'
import { createLeases, type Lease } from './lease.ts'
import { createOutbox } from './outbox.ts'
import { readToken } from './token.ts'
import { watchQueries, watchWrites } from './watch-queries.ts'

/** Starts a learner's server, as a host starts a process: one for each connection. Closing the transport ends it. */
export type Launch = (context: {
  db: Database
  token?: string
  observe: Observe
  onStopped?: () => void
  connectTo: Reach
  planted: string[]
}) => Promise<Transport>

/** A server to connect to, and how. With neither `url` nor `launch`, it is one of the built-in servers. */
export interface Target {
  server: string
  revision?: Revision
  token?: string
  /** Only a built-in server offers a choice. */
  transport?: TransportKind
  url?: string
  /** With `url`: answers the server's 401 with OAuth. */
  signIn?: SignIn
  /** With `url`: carries every request, OAuth's included, in place of the network. */
  fetch?: Fetch
  launch?: Launch
  /** What a launched server's own clients reach in place of the built-in servers of these names. */
  standIns?: Record<string, Service>
}

interface Options extends ServiceOptions {
  wire?: WireLog
  logs?: ReturnType<typeof createCallLog>
  /** Told when an exclusive lease on the database begins and ends. */
  onExclusiveLease?: (held: boolean) => void
  /** Told of each write by a server, except under an exclusive lease, which undoes it. */
  onWrite?: () => void
}

type Changes = Pick<ServiceOptions, 'now' | 'adjust'> & { db?: Postgres }

export type Playground = ReturnType<typeof createPlayground>
/** Somewhere to run servers: the playground itself, or what the holder of an exclusive lease is given. */
export type Lab = Pick<Playground, 'db' | 'catalog' | 'wire' | 'logs' | 'recordStatements' | 'deploy'>

/** Connects clients to servers. The page, the command line, the evals and the tests all use it. */
export function createPlayground({
  wire = createWireLog(),
  logs = createCallLog(),
  onExclusiveLease,
  onWrite,
  ...options
}: Options) {
  const { db: postgres, onQuery, recordStatements } = watchQueries(options.db)
  const shared = createLeases(postgres, onExclusiveLease)
  let connections = 0

  function deploy(db: Postgres, changes: Changes = {}) {
    const services = new Map<string, Service>()
    const outbox = createOutbox()

    /** A built-in server starts at its first connection, and later ones share it. */
    async function serviceOf(server: string) {
      const create = await BUILT_IN_SERVERS.find(({ id }) => id === server)?.load()
      if (!create) throw new Error(`There is no built-in server called ${server}.`)
      const service =
        services.get(server) ?? create({ ...options, ...changes, db, deliver: outbox.add }, reach.bind(null, server))
      services.set(server, service)
      return service
    }

    /** Lets the server `client` connect to a built-in one, or to a stand-in under its name. The wire records who did. */
    async function reach(client: string, server: string, token?: string, standIn?: Service): Promise<Transport> {
      const line: ConnectionInfo = {
        connection: ++connections,
        client,
        server,
        revision: REVISIONS[0],
        transport: 'memory',
      }
      const [{ secondHop }, service] = await Promise.all([import('./second-hop.ts'), standIn ?? serviceOf(server)])
      return secondHop(wire, line, service, { token, observe: logs.add.bind(logs, server, line.connection) })
    }

    async function connect(target: Target, hooks: ClientHandlers = {}): Promise<Connection> {
      const { server, url, launch, standIns = {}, revision = REVISIONS[0] } = target
      const token = readToken(target.token)
      const transport =
        url !== undefined ? 'http' : launch ? 'memory' : (target.transport ?? serverInfo(server).transports[0])
      const newLine = (revision: Revision): ConnectionInfo => ({
        connection: ++connections,
        server,
        revision,
        transport,
      })
      if (url !== undefined) {
        const { connectRemote } = await import('./remote.ts')
        return connectRemote(wire, newLine, { ...target, url, token, revision }, hooks)
      }

      const line = newLine(revision)
      const observe = logs.add.bind(logs, server, line.connection)
      // A server that may call others is sent a trace, by which Traffic joins the two hops.
      const meta = launch || serverInfo(server).behind ? (await import('../host/trace.ts')).startTrace : undefined
      if (launch) {
        let stopped = false
        const started = await launch({
          db,
          token,
          observe,
          onStopped: () => (stopped = true),
          connectTo: (other, token) => reach(server, other, token, standIns[other]),
          planted: Object.keys(standIns),
        })
        return {
          ...(await openConnection(wire, objectChannel(wire, line, started), hooks, meta)),
          isStopped: () => stopped,
        }
      }

      const local = await localChannel(wire, line, await serviceOf(server), { token, observe })
      const connection = await openConnection(wire, local.channel, hooks, meta).catch(async (cause: unknown) => {
        await local.server.close()
        const refused = wire
          .all()
          .some(({ connection, http }) => connection === line.connection && http?.status === 401)
        if (!refused) throw cause
        throw new Error(
          'The server answered 401: this token is not valid. Traffic shows its WWW-Authenticate header.',
          { cause },
        )
      })
      return { ...connection, close: () => connection.close().finally(() => local.server.close()) }
    }

    return {
      serviceOf,
      nextConnection: () => ++connections,
      connect,
      reach,
      outbox,
      forgetCalls: () => services.forEach((service) => service.forget?.()),
    }
  }

  const labOn = (db: Postgres) => ({
    db,
    catalog: options.catalog,
    wire,
    logs,
    recordStatements,
    /** Starts a separate set of servers, with fresh rate limits and idempotency keys. */
    deploy: (changes?: Changes) => deploy(changes?.db ?? db, changes),
  })

  const visitorsDb = watchWrites(shared.db, () => onWrite?.())
  const { connect, outbox, forgetCalls } = deploy(visitorsDb)
  return {
    ...labOn(visitorsDb),
    onQuery,
    connect,
    outbox,
    /** Sets the visitor's data aside until the lease is released. The page's own connections work on the original data. */
    async lease(): Promise<Lease> {
      const lease = await shared.lease()
      const putBack = outbox.setAside()
      return { release: () => (putBack(), lease.release()) }
    },
    /** Holds an exclusive lease while `run` runs. It must use the lab that it is given, since all else waits. */
    async withLease<T>(run: (lab: ReturnType<typeof labOn>) => Promise<T>, signal?: AbortSignal) {
      const lease = await shared.lease({ exclusive: true, signal })
      try {
        return await run(labOn(postgres))
      } finally {
        await lease.release()
      }
    },
    /** Empties the rate limits' windows and the idempotency keys. */
    forgetCalls,
    async reset() {
      outbox.clear()
      forgetCalls()
      await shared.db.reset()
      // A write that was queued ahead of the reset has stored its key since.
      forgetCalls()
    },
  }
}
