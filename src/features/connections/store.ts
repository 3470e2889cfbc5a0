import { create } from 'zustand'
import type { Listing } from '../../host/request.ts'
import type { Connection } from '../../host/connection.ts'
import {
  REVISIONS,
  type Exchange,
  type ConnectionInfo,
  type Revision,
  type TransportKind,
} from '../../host/exchange.ts'
import { messageOf } from '../../host/failure.ts'
import type { Launch, Target } from '../../playground/playground.ts'
import { SERVERS as BUILT_IN } from '../../playground/servers.ts'
import { playground } from '../engines.ts'
import { askUser } from './elicitation.ts'

export const SERVERS = {
  ...BUILT_IN,
  mine: { label: 'My server', blurb: 'The code that you last ran in Build, in a sandbox inside this tab.' },
  remote: { label: 'URL', blurb: 'Any MCP server that speaks Streamable HTTP, reached straight from this tab.' },
}
export type ServerId = keyof typeof SERVERS

/** How the host connects. */
export interface Settings {
  revision: Revision
  transport: TransportKind
  /** One of the made-up tokens in `CALLERS`. A guest has none. */
  demoToken?: string
}

type Listed =
  | {
      is: 'listed'
      listing: Listing
      line: ConnectionInfo
      /** How often the server has announced a change. */ changes: number
    }
  | { is: 'failed'; message: string }

interface Host {
  settings: Settings
  servers: Partial<Record<ServerId, Listed>>
  /** How often the learner's code has been run. Until then, "My server" is on offer nowhere. */
  runs: number
}

export const useHost = create<Host>(() => ({
  settings: { revision: REVISIONS[0], transport: 'memory' },
  servers: {},
  runs: 0,
}))

const connections = new Map<ServerId, Promise<Connection>>()
/** Kept out of the store, since both parts may be secret. */
let remote: { url: string; token: string } | undefined
let mine: Launch | undefined

export const isServer = (id: string): id is ServerId => Object.hasOwn(SERVERS, id)
export const serverLabel = (id: string) => (isServer(id) ? SERVERS[id].label : id)
export const usesPostgres = (id: string) => id !== 'weather' && id !== 'remote'

/** The settings that bear on one server. Only the domain server and the learner's are ever given a demo token. */
export function settingsFor(server: ServerId, { revision, transport, demoToken } = useHost.getState().settings) {
  if (server === 'remote') return { revision, transport: 'http' as const }
  if (server === 'mine') return { revision, transport: 'memory' as const, token: demoToken }
  return { revision, transport, token: server === 'monsters' ? demoToken : undefined }
}

/** The code that was last run, with no settings. Undefined before the first Run. */
export const mineTarget = () => mine && { server: 'mine' as const, launch: mine }
/** Whether that code got as far as listing its tools. */
export const mineIsUp = ({ servers } = useHost.getState()) => servers.mine?.is === 'listed'

function targetOf(server: ServerId): Target | undefined {
  if (server === 'mine') return mine && { server, ...settingsFor(server), launch: mine }
  if (server !== 'remote') return { server, ...settingsFor(server) }
  return remote && { server, ...settingsFor(server), ...remote }
}

const show = (server: ServerId, listed?: Listed) =>
  useHost.setState(({ servers }) => ({ servers: { ...servers, [server]: listed } }))

/** The host keeps one client for each server, and opens it at first use. Resolves once the server is listed. */
export function connectionTo(server: ServerId): Promise<Connection> {
  const known = connections.get(server)
  if (known) return known
  const target = targetOf(server)
  if (!target)
    return Promise.reject(
      new Error(
        server === 'mine'
          ? 'My server is not running. Press Run in Build.'
          : 'No URL is connected. Connect to one first.',
      ),
    )

  let changes = 0
  const report = (listed: Listed) => {
    if (connections.get(server) !== opening) return
    if (listed.is === 'failed') disconnect(server)
    // After a failure, only the user's next Connect reaches out again.
    if (listed.is === 'failed' && server === 'remote') remote = undefined
    show(server, listed)
  }
  const fail = (error: unknown) => report({ is: 'failed', message: messageOf(error) })
  const list = async (connection: Connection) => {
    await connection.list().then((listing) => report({ is: 'listed', listing, line: connection.info, changes }), fail)
    return connection
  }
  function onListChanged() {
    changes++
    void opening.then(list, fail)
  }

  const onElicit = askUser(target.server === 'remote' ? `The server at ${hostOf(target.url)}` : serverLabel(server))
  const opening: Promise<Connection> = playground.connect(target, { onListChanged, onElicit }).then(list)
  connections.set(server, opening)
  opening.catch(fail)
  return opening
}

/** An address without its path and query, either of which may hold a key. */
export const hostOf = (url: string) => url.trim().replace(/^\w+:\/\/|[/?#].*/g, '')

export function disconnect(server: ServerId) {
  // A connection that never opened has been reported already, and leaves nothing to close.
  connections
    .get(server)
    ?.then((connection) => connection.close())
    .catch(() => {})
  connections.delete(server)
}

/** Hangs up on the server at a URL, and says which one `connectionTo('remote')` reaches from now on. */
export function setRemote(next?: typeof remote) {
  disconnect('remote')
  remote = next
  show('remote')
}

/** Hangs up on the learner's server, and says how to start it from now on. The old lists stay until new ones arrive. */
export function setMine(launch: Launch) {
  disconnect('mine')
  mine = launch
  useHost.setState(({ runs }) => ({ runs: runs + 1 }))
}

/** As if the learner's code had never been run. */
export function forgetMine() {
  disconnect('mine')
  mine = undefined
  show('mine')
  useHost.setState({ runs: 0 })
}

/** Hangs up where it matters, so that the new handshake shows in Traffic. The old lists stay until new ones arrive. */
export function configure(change: Partial<Settings>) {
  const { settings } = useHost.getState()
  const next = { ...settings, ...change }
  const differ = (a: object, b: object) => JSON.stringify(a) !== JSON.stringify(b)
  if (!differ(next, settings)) return
  for (const server of connections.keys())
    if (differ(settingsFor(server, next), settingsFor(server))) disconnect(server)
  useHost.setState({ settings: next })
}

export async function resend({ server }: Exchange, text: string): Promise<Exchange> {
  if (!isServer(server)) throw new Error(`This page has no server called ${server}.`)
  return (await connectionTo(server)).sendRaw(text)
}
