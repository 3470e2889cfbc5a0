import { create } from 'zustand'
import { wire } from '../engines.ts'
import { messageOf } from '../../host/failure.ts'
import { holdsSecret } from './holds-secret.ts'
import { formatLink, LinkError, parseLink, type Link } from './link.ts'

/** What shows if the first link is bad, and what a link with parameters but no view means. */
const DEFAULT_VIEW = 'explore'
/** Browsers limit how often a page may rewrite its address. */
const TYPING_PAUSE_MS = 200

export const useRoute = create<Link & { problem?: string }>(() => ({ view: DEFAULT_VIEW, params: {} }))
export const dismissProblem = () => useRoute.setState({ problem: undefined })

type Store = { subscribe(listener: () => void): unknown }

/** Converts between a view's state and the parameters of its link. */
export interface Address {
  view: string
  /** Sets the view's state from a link, without making any call. Throws a `LinkError` for bad parameters. */
  read(params: Link['params']): void
  write(): Link['params']
  /** When this value changes, a history entry is added. Other changes replace the current entry. */
  step(): string
  /** Called when the route moves on to another view. */
  leave?(): void
  stores: Store[]
}

const addresses = new Map<string, Address>()
/** The `step()` of the current history entry. Undefined while a link is being read. */
let step: string | undefined
let pending: { hash: string; timer: number } | undefined
let lastReadId = 0
/** The names that a link may use. */
let views: string[] = []

/** Names the parameters that may hold something from the visitor's own tables. */
export let privateParams = (_params: Link['params']): string[] => []

/** What is in the address may become private later, so it is written again whenever `tables` changes. */
export function keepOutOfLinks(find: typeof privateParams, tables: Store) {
  privateParams = find
  tables.subscribe(write)
}

/** A token or key that was pasted into a form stays out of the address bar, and so out of every link. So do tables. */
export function withoutSecrets(params: Link['params']) {
  const own = privateParams(params)
  return Object.fromEntries(
    Object.entries(params).filter(([name, value]) => !own.includes(name) && !holdsSecret(value)),
  )
}

/** Secrets included. Lazy views register their link parameters on load, so there may be none yet. */
export const paramsOf = (view: string) => addresses.get(view)?.write() ?? {}

function cancel() {
  clearTimeout(pending?.timer)
  pending = undefined
}

function flush() {
  if (pending) history.replaceState(null, '', pending.hash)
  cancel()
}

function write() {
  const { view, problem } = useRoute.getState()
  const address = addresses.get(view)
  if (!address || step === undefined) return
  const hash = formatLink({ view, params: withoutSecrets(address.write()) })
  if (address.step() !== step) {
    step = address.step()
    flush()
    history.pushState(null, '', hash)
    dismissProblem()
  } else if (!problem) {
    // A bad link stays in the address bar, where it can be mended.
    cancel()
    pending = { hash, timer: window.setTimeout(flush, TYPING_PAUSE_MS) }
  }
}

function finishRead(problem?: string) {
  useRoute.setState({ problem })
  step = addresses.get(useRoute.getState().view)?.step() ?? ''
  write()
}

function setRoute(link: Link) {
  const before = useRoute.getState().view
  useRoute.setState(link)
  if (before !== link.view) addresses.get(before)?.leave?.()
}

function show({ view, params }: Link) {
  step = undefined
  try {
    addresses.get(view)?.read(params)
    setRoute({ view, params })
    finishRead()
  } catch (error) {
    finishRead(messageOf(error))
  }
}

/** Registers a view, whose state and the URL are then synchronised both ways while it is shown. */
export function keepInAddress(address: Address) {
  const { view } = address
  if (addresses.has(view)) return
  addresses.set(view, address)
  for (const store of address.stores) store.subscribe(() => useRoute.getState().view === view && write())
  // The link may have been opened before this view was loaded.
  const route = useRoute.getState()
  if (step === undefined || route.view !== view) return
  if (route.problem) finishRead(route.problem)
  else show(route)
}

async function loadAndUnpack(packed: string) {
  const { unpack } = await import('./pack.ts').catch(() => {
    throw new LinkError('The code that unpacks it could not be downloaded. Check the connection, then reload the page.')
  })
  return unpack(packed)
}

async function read() {
  const readId = ++lastReadId
  cancel()
  step = undefined
  try {
    const { view: named, params } = parseLink(location.hash)
    const view = named || (Object.keys(params).length > 0 ? DEFAULT_VIEW : 'start')
    if (!views.includes(view)) throw new LinkError(`There is no view called “${view.slice(0, 40)}”.`)
    if (params.z === undefined) return show({ view, params })
    dismissProblem()
    setRoute({ view, params: {} })
    const unpacked = await loadAndUnpack(params.z)
    if (readId === lastReadId) show({ view, params: unpacked })
  } catch (error) {
    if (readId === lastReadId) finishRead(messageOf(error))
  }
}

/** Follows a link within the page. Unlike setting `location.hash`, this has changed the route when it returns. */
export function navigate(link: Link) {
  flush()
  history.pushState(null, '', formatLink(link))
  void read()
}

export function startRouter(viewNames: string[]) {
  views = viewNames
  // Unlike hashchange, popstate comes at once, before a pending write could replace the new address.
  addEventListener('popstate', () => void read())
  // What is in the address may turn out to be a secret only later.
  wire.secrets.subscribe(write)
  void read()
}
