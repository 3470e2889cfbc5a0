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
import { followChanges } from '../../host/follow-changes.ts'
import type { Launch, Target } from '../../playground/playground.ts'
import { MY_SERVER, serverInfo, SERVERS, URL_SERVER } from '../../servers/registry.ts'
import { playground } from '../engines.ts'
import { askUser } from './elicitation.ts'
import { nameOfUrl } from './url-names.ts'

/** How the host connects. */
export interface Settings {
  revision: Revision
  transport: TransportKind
  /** One of the made-up tokens in `CALLERS`. A guest has none. */
  demoToken?: string
}

type ConnectionState =
  | {
      is: 'listed'
      listing: Listing
      /** What it listed when the host connected. */
      first: Listing
      line: ConnectionInfo
      /** How often the server has announced a change. */ changes: number
      /** It announces changes without end, so the host has stopped listing after each. */
      braked?: boolean
    }
  | { is: 'failed'; message: string }

interface Host {
  settings: Settings
  servers: Record<string, ConnectionState | undefined>
  /** How often the learner's code has been run. Pickers hide "My server" while this is 0. */
  runs: number
  /** The id of the server at the URL that was last given, or `remote` while there is none. */
  remote: string
}

export const useHost = create<Host>(() => ({
  settings: { revision: REVISIONS[0], transport: 'memory' },
  servers: {},
  runs: 0,
  remote: URL_SERVER.id,
}))

export type UrlEndpoint = Pick<Target, 'token' | 'signIn'> & { url: string }

const connections = new Map<string, Promise<Connection>>()
/** How to reach each server that is not built in. Kept out of the store, since an address or a token may be secret. */
export const endpoints = new Map<string, Pick<Target, 'url' | 'token' | 'signIn' | 'launch'>>()

/** The servers that a picker offers. The learner's is among them once its code has been run. */
export function useAvailableServers() {
  const hasRun = useHost((host) => host.runs > 0)
  return SERVERS.filter(({ kind, compareOnly }) => !compareOnly && (kind !== 'learner' || hasRun))
}

/** Links and pickers say `remote` for whichever URL is connected. This gives that server's own id. */
export const resolveServer = (server: string, { remote } = useHost.getState()) =>
  server === URL_SERVER.id ? remote : server

/** The settings that apply to one server. Only a server that takes a caller is given a demo token. */
export function settingsFor(server: string, { revision, transport, demoToken } = useHost.getState().settings) {
  const { transports, takesCaller } = serverInfo(server)
  return {
    revision,
    transport: transports.includes(transport) ? transport : transports[0],
    token: takesCaller ? demoToken : undefined,
  }
}

/** Any server as a target, without the host's settings. Undefined until it has been run, or given its address. */
export function targetOf(id: string): Target | undefined {
  const server = resolveServer(id)
  if (serverInfo(server).kind === 'built-in' || endpoints.has(server)) return { server, ...endpoints.get(server) }
  return undefined
}

function whyNoTarget(server: string) {
  if (server === MY_SERVER.id) return new Error('My server is not running. Press Run in Build.')
  return new Error(
    `${server === URL_SERVER.id ? 'No URL is' : `${server} is no longer`} connected. Connect to it first.`,
  )
}

/** The same, but throws a message that says what to do. */
export function requireTarget(id: string): Target {
  const target = targetOf(id)
  if (!target) throw whyNoTarget(resolveServer(id))
  return target
}

/** Whether the learner's code got as far as listing its tools. */
export const myServerIsUp = ({ servers } = useHost.getState()) => servers[MY_SERVER.id]?.is === 'listed'

const setConnectionState = (server: string, listed?: ConnectionState) =>
  useHost.setState(({ servers }) => ({ servers: { ...servers, [server]: listed } }))

/** The host keeps one client for each server, and opens it at first use. Resolves once the server is listed. */
export function connectionTo(id: string): Promise<Connection> {
  const server = resolveServer(id)
  const known = connections.get(server)
  if (known) return known
  const { kind, label } = serverInfo(server)
  const target = targetOf(server)
  if (!target) return Promise.reject(whyNoTarget(server))

  let changes = 0
  let first: Listing | undefined
  const report = (listed: ConnectionState) => {
    if (!isCurrent()) return
    if (listed.is === 'failed') disconnect(server)
    // After a failure, the address is not contacted again until the user presses Connect.
    if (listed.is === 'failed' && kind === 'url') forgetEndpoint(server)
    setConnectionState(server, listed)
  }
  const fail = (error: unknown) => report({ is: 'failed', message: messageOf(error) })
  const list = async (connection: Connection) => {
    await connection
      .list()
      .then(
        (listing) => report({ is: 'listed', listing, first: (first ??= listing), line: connection.info, changes }),
        fail,
      )
    return connection
  }
  const isCurrent = () => connections.get(server) === opening
  const relist = followChanges(
    async () => isCurrent() && opening.then(list, fail),
    () => {
      const listed = useHost.getState().servers[server]
      if (listed?.is === 'listed' && !listed.braked) report({ ...listed, braked: true })
    },
  )
  function onListChanged() {
    changes++
    void relist()
  }

  const onElicit = askUser(kind === 'url' ? `The server at ${server}` : label)
  const opening: Promise<Connection> = playground
    .connect({ ...settingsFor(server), ...target }, { onListChanged, onElicit, onNewSession: () => void relist() })
    .then(list)
  connections.set(server, opening)
  opening.catch(fail)
  return opening
}

/** Lists a server once more, at the user's wish. */
export async function listAgain(server: string) {
  const listing = await (await connectionTo(server)).list()
  const listed = useHost.getState().servers[server]
  if (listed?.is === 'listed') setConnectionState(server, { ...listed, listing })
}

export function disconnect(server: string) {
  // A connection that never opened has been reported already, and leaves nothing to close.
  connections
    .get(server)
    ?.then((connection) => connection.close())
    .catch(() => {})
  connections.delete(server)
}

/** Forgets a server's address, its token and its sign-in. */
export function forgetEndpoint(server: string) {
  endpoints.get(server)?.signIn?.forget()
  endpoints.delete(server)
}

/** Disconnects the server at a URL and forgets its token. Returns the id of the next one: each URL has its own. */
export function setRemote(next?: UrlEndpoint) {
  const { remote: last } = useHost.getState()
  disconnect(last)
  forgetEndpoint(last)
  setConnectionState(last)
  const remote = next ? nameOfUrl(next.url) : URL_SERVER.id
  if (next) endpoints.set(remote, next)
  useHost.setState({ remote })
  return remote
}

/** Disconnects the learner's server, and sets how it is started next. Its old lists stay until new ones arrive. */
export function setMyServer(launch: Launch) {
  disconnect(MY_SERVER.id)
  endpoints.set(MY_SERVER.id, { launch })
  useHost.setState(({ runs }) => ({ runs: runs + 1 }))
}

/** Resets "My server" to its state before the first Run. */
export function forgetMyServer() {
  disconnect(MY_SERVER.id)
  endpoints.delete(MY_SERVER.id)
  setConnectionState(MY_SERVER.id)
  useHost.setState({ runs: 0 })
}

/**
 * Disconnects each server that the change affects, so that Traffic shows the new handshake. Old lists stay until then.
 */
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
  return (await connectionTo(server)).sendRaw(text)
}
