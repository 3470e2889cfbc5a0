import { create } from 'zustand'
import type { Listing } from '../host/ask.ts'
import type { Connection } from '../host/connection.ts'
import { REVISIONS, type Exchange, type Revision } from '../host/exchange.ts'
import { SERVERS } from '../playground/servers.ts'
import { playground } from './playground.ts'

export { REVISIONS, SERVERS }
export type ServerId = keyof typeof SERVERS

/** How the host connects, to whichever server. */
export interface Settings {
  revision: Revision
}

export type Listed = { is: 'listed'; listing: Listing } | { is: 'failed'; message: string }

interface Host {
  settings: Settings
  servers: Partial<Record<ServerId, Listed>>
}

export const useHost = create<Host>(() => ({ settings: { revision: REVISIONS[0] }, servers: {} }))

const connections = new Map<ServerId, Promise<Connection>>()

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))
export const isServer = (id: string): id is ServerId => Object.hasOwn(SERVERS, id)
export const serverLabel = (id: string) => (isServer(id) ? SERVERS[id].label : id)

/** The host keeps one client for each server, and opens it at first use. Resolves once the server is listed. */
export function connectionTo(server: ServerId): Promise<Connection> {
  const known = connections.get(server)
  if (known) return known

  const report = (listed: Listed) => {
    if (connections.get(server) !== opening) return
    if (listed.is === 'failed') disconnect(server)
    useHost.setState(({ servers }) => ({ servers: { ...servers, [server]: listed } }))
  }
  const fail = (error: unknown) => report({ is: 'failed', message: messageOf(error) })
  const list = async (connection: Connection) => {
    await connection.list().then((listing) => report({ is: 'listed', listing }), fail)
    return connection
  }

  const opening: Promise<Connection> = playground
    .connect({ server, ...useHost.getState().settings }, { onListChanged: () => void opening.then(list) })
    .then(list)
  connections.set(server, opening)
  opening.catch(fail)
  return opening
}

function disconnect(server: ServerId) {
  // A connection that never opened has been reported already, and leaves nothing to close.
  connections
    .get(server)
    ?.then((connection) => connection.close())
    .catch(() => {})
  connections.delete(server)
}

/** Hangs up everywhere, so that the new handshake shows in Traffic. The old lists stay until new ones arrive. */
export function configure(change: Partial<Settings>) {
  const { settings } = useHost.getState()
  const next = { ...settings, ...change }
  if (JSON.stringify(next) === JSON.stringify(settings)) return
  for (const server of connections.keys()) disconnect(server)
  useHost.setState({ settings: next })
}

export async function resend({ server }: Exchange, text: string): Promise<Exchange> {
  if (!isServer(server)) throw new Error(`This page has no server called ${server}.`)
  return (await connectionTo(server)).sendRaw(text)
}
