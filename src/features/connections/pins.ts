import type { Pin } from '../../host/agent/definitions.ts'
import type { Connection } from '../../host/connection.ts'
import type { Listing } from '../../host/request.ts'
import { serverInfo } from '../../servers/registry.ts'
import { useHost } from './store.ts'

const pins = new WeakMap<Listing, Pin>()

/**
 * A server at a URL is accepted as it was when the user connected to it, for every conversation that follows.
 * The learner's own server is accepted afresh in each, so editing it brings no warning.
 */
export function pinOf({ info }: Connection) {
  const listed = useHost.getState().servers[info.server]
  if (serverInfo(info.server).kind !== 'url' || listed?.is !== 'listed') return undefined
  // A server may describe its tools differently in another revision.
  const accepted = listed.line.revision === info.revision ? listed.first : undefined
  if (!pins.has(listed.first)) pins.set(listed.first, { accepted })
  return pins.get(listed.first)
}
