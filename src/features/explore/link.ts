import { serverInfo } from '../../servers/registry.ts'
import { REVISIONS } from '../../host/exchange.ts'
import { isRecord, parseJson } from '../../host/json.ts'
import { currentOffer, draftKey, draftOf, open, SELECTABLE, useExplore, type Place } from './store.ts'
import { LinkError, oneOf, type Link } from '../router/link.ts'
import { KINDS } from '../../host/primitives.ts'
import { setRemote, useHost } from '../connections/store.ts'
import type { Address } from '../router/router.ts'

function parseObject(text: string) {
  const value = parseJson(text)
  return isRecord(value) ? value : undefined
}

const compact = (json: string) => json.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1')

export function readPlace(params: Link['params'], servers: readonly string[]): Place {
  const place: Place = { revision: oneOf('revision', params.revision ?? REVISIONS[0], REVISIONS) }
  if (params.transport !== undefined)
    place.transport = oneOf('transport', params.transport, ['memory', 'http'] as const)
  const [kind, another] = KINDS.filter((kind) => params[kind]?.trim())
  if (another) throw new LinkError(`It names both a ${kind} and a ${another}.`)
  place.server = params.server === undefined ? kind && servers[0] : oneOf('server', params.server, servers)
  if (kind) place[kind] = params[kind]?.trim()

  const text = params.args?.trim()
  if (!text) return place
  if (!kind) throw new LinkError('It has args, but names no tool, resource or prompt.')
  const args = parseObject(text)
  if (!args) throw new LinkError('Its args are not a JSON object. Was the end of the link cut off?')
  // Parsing rounds a long number, and then only the text is true.
  return { ...place, args: JSON.stringify(args) === compact(text) ? args : text }
}

/** Arguments that could not be opened again, being broken, are left out. */
export const writePlace = ({ server, revision, transport, args, ...names }: Place & { args?: string }) => ({
  ...(server && { server }),
  ...(revision && revision !== REVISIONS[0] && { revision }),
  ...(transport === 'http' && { transport }),
  ...names,
  ...(args && parseObject(args) && { args: compact(args) }),
})

export const exploreAddress: Address = {
  view: 'explore',
  read(params) {
    if (Object.keys(params).length === 0) return
    const place = readPlace(params, SELECTABLE)
    // Another revision needs a new connection, and a link must not make one to a real server.
    if (place.revision !== useHost.getState().settings.revision) setRemote()
    open({ transport: 'memory', ...place })
  },
  write() {
    const state = useExplore.getState()
    const offer = currentOffer()
    const choice = offer ?? state.choices[state.selected]
    // A link says nothing of who calls.
    const { revision, transport } = useHost.getState().settings
    const place = { server: state.selected, revision, transport, ...(choice && { [choice.kind]: choice.name }) }
    const args = offer
      ? offer.schema && draftOf(state, offer)
      : choice && state.drafts[draftKey(state.selected, choice)]
    // What is typed for a real server may be private.
    return writePlace({ ...place, args: serverInfo(state.selected).kind === 'url' ? undefined : args })
  },
  step() {
    const { selected, choices } = useExplore.getState()
    const { revision, transport } = useHost.getState().settings
    // The first offer, once it is listed, is where the visitor already was.
    return JSON.stringify([selected, revision, transport, choices[selected]])
  },
  stores: [useExplore, useHost],
}
