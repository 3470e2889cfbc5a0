import { create } from 'zustand'
import type { McpRequest, Listing } from '../../host/request.ts'
import { configure, SERVERS, useHost, type ServerId, type Settings } from '../connections/store.ts'
import { findPrimitive, KINDS, type Args, type PrimitiveRef, type Primitive } from '../../host/primitives.ts'

/** The naive server is a switch on the generic one, so that the same SQL can be tried on both. */
export type Side = Exclude<ServerId, 'sql-naive'>
export const SIDES = Object.keys(SERVERS).filter((id) => id !== 'sql-naive') as Side[]

export type Mode = 'form' | 'json'

interface Explore {
  side: Side
  naive: boolean
  mode: Mode
  choices: Partial<Record<Side, PrimitiveRef>>
  /** The arguments as JSON text, for each offer that was edited. */
  drafts: Record<string, string>
}

export const useExplore = create<Explore>(() => ({
  side: 'monsters',
  naive: false,
  mode: 'form',
  choices: {},
  drafts: {},
}))

/** Somewhere to go in Explore. Whatever is left out stays as it is. */
export interface Place
  extends Partial<Pick<Settings, 'revision' | 'transport'>>, Partial<Record<McpRequest['kind'], string>> {
  server?: Side
  /** JSON text is taken as it is, so that a long number keeps its digits. */
  args?: Args | string
}

export const serverOf = ({ side, naive }: Explore): ServerId => (side === 'sql' && naive ? 'sql-naive' : side)
export const draftKey = (side: Side, { kind, name }: PrimitiveRef) => `${side} ${kind} ${name}`
const textOf = (args: Args | string) => (typeof args === 'string' ? args : JSON.stringify(args, null, 2))

/** What was typed, or else the server's first example. */
export function draftOf({ side, drafts }: Explore, offer: Primitive): string | undefined {
  const example = offer.examples[0]
  return drafts[draftKey(side, offer)] ?? (example && textOf(example.arguments))
}

export function listingOf(server: ServerId): Listing | undefined {
  const listed = useHost.getState().servers[server]
  return listed?.is === 'listed' ? listed.listing : undefined
}

export function currentOffer(state = useExplore.getState()): Primitive | undefined {
  const listing = listingOf(serverOf(state))
  return listing && findPrimitive(listing, state.choices[state.side])
}

/** Fills the form, and runs nothing. */
export function open({ server, revision, transport, args, ...names }: Place) {
  configure({ ...(revision && { revision }), ...(transport && { transport }) })
  useExplore.setState(({ side: before, choices, drafts }) => {
    const side = server ?? before
    const [choice] = KINDS.flatMap((kind) => (names[kind] ? [{ kind, name: names[kind] }] : []))
    if (!choice) return { side }
    return {
      side,
      choices: { ...choices, [side]: choice },
      drafts: args === undefined ? drafts : { ...drafts, [draftKey(side, choice)]: textOf(args) },
    }
  })
}

export function edit(args: Args | string) {
  const offer = currentOffer()
  if (!offer) return
  useExplore.setState(({ side, drafts }) => ({ drafts: { ...drafts, [draftKey(side, offer)]: textOf(args) } }))
}

export const setMode = (mode: Mode) => useExplore.setState({ mode })
export const setNaive = (naive: boolean) => useExplore.setState({ naive })

/** The server's first offer is shown again. */
export const forgetChoice = (side: Side) =>
  useExplore.setState(({ choices }) => ({ choices: { ...choices, [side]: undefined } }))

/** Returns a function that puts the view back as it is now. */
export function rememberExplore() {
  const state = useExplore.getState()
  return () => useExplore.setState(state)
}
