import { create } from 'zustand'
import { messageOf, useHost } from './connections.ts'
import { readPlace, writePlace } from './explore-link.ts'
import { currentOffer, draftKey, draftOf, open, SIDES, useExplore } from './explore.ts'
import { parseLink, type Link } from './link.ts'

const HOME = 'explore'
/** Browsers limit how often a page may rewrite its address. */
const TYPING_PAUSE_MS = 200

export const useRoute = create<Link & { problem?: string }>(() => ({ view: HOME, params: {} }))
export const dismissProblem = () => useRoute.setState({ problem: undefined })

/** Explore's address, and the part of it that makes a step in the history. */
function exploreAddress() {
  const state = useExplore.getState()
  const offer = currentOffer()
  const choice = offer ?? state.choices[state.side]
  // A link says nothing of who calls.
  const { revision, transport } = useHost.getState().settings
  const place = { server: state.side, revision, transport, ...(choice && { [choice.kind]: choice.name }) }
  const args = offer ? offer.schema && draftOf(state, offer) : choice && state.drafts[draftKey(state.side, choice)]
  // The first offer, once it is listed, is where the visitor already was.
  const step = JSON.stringify([state.side, revision, transport, state.choices[state.side]])
  // What is typed for a real server may be private.
  return { step, hash: writePlace({ ...place, args: state.side === 'remote' ? undefined : args }) }
}

/** Keeps the address and the state in step, both ways. `views` are the names that a link may use. */
export function startRouter(views: string[]) {
  let shown = exploreAddress()
  let timer: number | undefined
  let reading = false

  function flush() {
    if (timer !== undefined) history.replaceState(null, '', shown.hash)
    cancel()
  }

  function cancel() {
    clearTimeout(timer)
    timer = undefined
  }

  function write() {
    const { view, problem } = useRoute.getState()
    if (reading || view !== HOME) return
    const next = exploreAddress()
    if (next.step !== shown.step) {
      flush()
      history.pushState(null, '', next.hash)
      dismissProblem()
    } else if (!problem) {
      // A bad link stays in the address bar, where it can be mended.
      cancel()
      timer = window.setTimeout(flush, TYPING_PAUSE_MS)
    }
    shown = next
  }

  function read() {
    cancel()
    reading = true
    try {
      const { view: named, params } = parseLink(location.hash)
      const view = named || HOME
      if (!views.includes(view)) throw new Error(`There is no view called “${view.slice(0, 40)}”.`)
      if (view === HOME && Object.keys(params).length > 0) open({ transport: 'memory', ...readPlace(params, SIDES) })
      useRoute.setState({ view, params, problem: undefined })
    } catch (error) {
      useRoute.setState({ problem: messageOf(error) })
    }
    reading = false
    shown = exploreAddress()
    write()
  }

  // Unlike hashchange, popstate comes at once, before a pending write could replace the new address.
  addEventListener('popstate', read)
  useExplore.subscribe(write)
  useHost.subscribe(write)
  read()
}
