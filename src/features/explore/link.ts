import { serverInfo } from '../../servers/registry.ts'
import { REVISIONS } from '../../host/exchange.ts'
import { isRecord, parseJson } from '../../host/json.ts'
import { pastJsonLimits } from '../../json-limits.ts'
import {
  currentPrimitive,
  draftKey,
  draftOf,
  open,
  pickedOf,
  SELECTABLE,
  useExplore,
  type Destination,
} from './store.ts'
import { LinkError, oneOf, type Link } from '../router/link.ts'
import { KINDS } from '../../host/primitives.ts'
import { ANY_ORIGIN } from '../../host/secrets.ts'
import { wire } from '../engines.ts'
import { useHost } from '../connections/store.ts'
import { disconnectFromUrl } from './remote.ts'
import type { Address } from '../router/router.ts'

function parseObject(text: string) {
  const value = parseJson(text)
  return isRecord(value) ? value : undefined
}

const compact = (json: string) => json.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1')

export function readDestination(params: Link['params'], servers: readonly string[]): Destination {
  const destination: Destination = { revision: oneOf('revision', params.revision ?? REVISIONS[0], REVISIONS) }
  if (params.transport !== undefined)
    destination.transport = oneOf('transport', params.transport, ['memory', 'http'] as const)
  const [kind, another] = KINDS.filter((kind) => params[kind]?.trim())
  if (another) throw new LinkError(`It names both a ${kind} and a ${another}.`)
  destination.server = params.server === undefined ? kind && servers[0] : oneOf('server', params.server, servers)
  if (kind) destination[kind] = params[kind]?.trim()

  const text = params.args?.trim()
  if (!text) return destination
  if (!kind) throw new LinkError('It has args, but names no tool, resource or prompt.')
  const excess = pastJsonLimits(text)
  if (excess) throw new LinkError(`Its args are ${excess}.`)
  const args = parseObject(text)
  if (!args) throw new LinkError('Its args are not a JSON object. Was the end of the link cut off?')
  // Parsing rounds very long numbers. In that case the original text is kept.
  return { ...destination, args: JSON.stringify(args) === compact(text) ? args : text }
}

/** Arguments that are not a JSON object are left out, since the link would not open. */
export const writeDestination = ({ server, revision, transport, args, ...names }: Destination & { args?: string }) => ({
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
    const destination = readDestination(params, SELECTABLE)
    // Another revision needs a new connection, and a link must not make one to a real server.
    if (destination.revision !== useHost.getState().settings.revision) disconnectFromUrl()
    open({ transport: 'memory', ...destination })
  },
  write() {
    const state = useExplore.getState()
    const primitive = currentPrimitive()
    const choice = primitive ?? state.choices[state.selected]
    // The caller is never put in a link.
    const { revision, transport } = useHost.getState().settings
    const isReal = serverInfo(state.selected).kind === 'url'
    // A real server may put its address or the token into a name, such as a resource's URI.
    const named = choice && !(isReal && wire.secrets.showIn(choice.name, ANY_ORIGIN)) && { [choice.kind]: choice.name }
    const destination = { server: pickedOf(state), revision, transport, ...named }
    const args = primitive
      ? primitive.schema && draftOf(state, primitive)
      : choice && state.drafts[draftKey(state.selected, choice)]
    // What is typed for a real server may be private.
    return writeDestination({ ...destination, args: isReal ? undefined : args })
  },
  step() {
    const state = useExplore.getState()
    const { revision, transport } = useHost.getState().settings
    // Uses the explicit choice only, so that showing the first tool by default adds no history entry.
    return JSON.stringify([pickedOf(state), revision, transport, state.choices[state.selected]])
  },
  stores: [useExplore, useHost],
}
