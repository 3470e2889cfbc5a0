import { create } from 'zustand'
import { DEFAULT_SERVER, naiveVariantOf, serverInfo, SERVERS, URL_SERVER } from '../../servers/registry.ts'
import type { McpRequest, Listing } from '../../host/request.ts'
import { configure, resolveServer, useHost, type Settings } from '../connections/store.ts'
import { findPrimitive, KINDS, type Args, type PrimitiveRef, type Primitive } from '../../host/primitives.ts'

/** A naive variant is a switch on its server, so that the same call can be tried on both. */
export const SELECTABLE = SERVERS.filter(({ variantOf, compareOnly }) => !variantOf && !compareOnly).map(({ id }) => id)

export type Mode = 'form' | 'json'

interface Explore {
  /** The server picked in the toolbar. `serverOf` gives the one that is called, which may be its naive variant. */
  selected: string
  naive: boolean
  mode: Mode
  choices: Partial<Record<string, PrimitiveRef>>
  /** The arguments as JSON text, for each offer that was edited. */
  drafts: Record<string, string>
}

export const useExplore = create<Explore>(() => ({
  selected: DEFAULT_SERVER,
  naive: false,
  mode: 'form',
  choices: {},
  drafts: {},
}))

/** What to show in Explore. Fields that are left out keep their current values. */
export interface Destination
  extends Partial<Pick<Settings, 'revision' | 'transport'>>, Partial<Record<McpRequest['kind'], string>> {
  server?: string
  /** JSON text is taken as it is, so that a long number keeps its digits. */
  args?: Args | string
}

export const serverOf = ({ selected, naive }: Explore): string => (naive && naiveVariantOf(selected)?.id) || selected
/** The picked server as the toolbar and links name it, which is `remote` for any URL. */
export const pickedOf = ({ selected }: Explore) => (serverInfo(selected).kind === 'url' ? URL_SERVER.id : selected)
export const draftKey = (selected: string, { kind, name }: PrimitiveRef) => `${selected} ${kind} ${name}`
const textOf = (args: Args | string) => (typeof args === 'string' ? args : JSON.stringify(args, null, 2))

/** What was typed, or else the server's first example. */
export function draftOf({ selected, drafts }: Explore, primitive: Primitive): string | undefined {
  const example = primitive.examples[0]
  return drafts[draftKey(selected, primitive)] ?? (example && textOf(example.arguments))
}

export function listingOf(server: string): Listing | undefined {
  const listed = useHost.getState().servers[server]
  return listed?.is === 'listed' ? listed.listing : undefined
}

export function currentPrimitive(state = useExplore.getState()): Primitive | undefined {
  const listing = listingOf(serverOf(state))
  return listing && findPrimitive(listing, state.choices[state.selected])
}

/** Fills the form, and runs nothing. */
export function open({ server, revision, transport, args, ...names }: Destination) {
  configure({ ...(revision && { revision }), ...(transport && { transport }) })
  useExplore.setState(({ selected: before, choices, drafts }) => {
    const selected = resolveServer(server ?? before)
    const [choice] = KINDS.flatMap((kind) => (names[kind] ? [{ kind, name: names[kind] }] : []))
    if (!choice) return { selected }
    return {
      selected,
      choices: { ...choices, [selected]: choice },
      drafts: args === undefined ? drafts : { ...drafts, [draftKey(selected, choice)]: textOf(args) },
    }
  })
}

/** If a URL is picked, shows the one that is connected now. */
export const followRemote = () => open({ server: pickedOf(useExplore.getState()) })

/** A link can fill in a call before any URL is connected. The first server to connect takes it over. */
export function takeLinkedCall(server: string) {
  const { choices, drafts } = useExplore.getState()
  const choice = choices[URL_SERVER.id]
  if (!choice) return
  const { [draftKey(URL_SERVER.id, choice)]: args, ...others } = drafts
  useExplore.setState({
    choices: { ...choices, [URL_SERVER.id]: undefined, [server]: choice },
    drafts: args === undefined ? others : { ...others, [draftKey(server, choice)]: args },
  })
}

export function edit(args: Args | string) {
  const primitive = currentPrimitive()
  if (!primitive) return
  useExplore.setState(({ selected, drafts }) => ({
    drafts: { ...drafts, [draftKey(selected, primitive)]: textOf(args) },
  }))
}

export const setMode = (mode: Mode) => useExplore.setState({ mode })
export const setNaive = (naive: boolean) => useExplore.setState({ naive })

/** Clears the choice, so that the server's first tool, resource or prompt is shown again. */
export const forgetChoice = (selected: string) =>
  useExplore.setState(({ choices }) => ({ choices: { ...choices, [selected]: undefined } }))

/** Returns a function that puts the view back as it is now. */
export function rememberExplore() {
  const state = useExplore.getState()
  return () => useExplore.setState(state)
}
