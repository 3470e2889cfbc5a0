// A server at a URL is accepted as it was when the user connected to it, for every conversation that follows.
// The learner's own server is accepted afresh in each, so editing it brings no warning.
import type { Definitions, Pin } from '../../host/agent/definitions.ts'
import type { Connection } from '../../host/connection.ts'
import { endpoints, useHost } from './store.ts'

/** By endpoint, so that connecting again starts afresh. */
const pins = new WeakMap<object, Pin>()

export const pinEndpoint = (endpoint: object, accepted?: Definitions) => void pins.set(endpoint, { accepted })

export function pinOf({ info }: Connection) {
  const endpoint = endpoints.get(info.server)
  if (endpoint?.url === undefined) return undefined
  const listed = useHost.getState().servers[info.server]
  // What Explore listed counts only in the same revision, since a server may describe its tools differently in another.
  const inExplore = listed?.is === 'listed' && listed.line.revision === info.revision ? listed.first : undefined
  if (!pins.has(endpoint)) pinEndpoint(endpoint, inExplore)
  return pins.get(endpoint)
}
