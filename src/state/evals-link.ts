import { create } from 'zustand'
import { readSeed } from '../evals/golden/seed.ts'
import { messageOf } from './connections.ts'
import { setSeed, useEvals } from './evals.ts'
import { formatLink, LinkError, type Link } from './link.ts'
import { useRoute } from './router.ts'

export { readSeed }

const TABS = ['golden', 'safety', 'review'] as const
export type Tab = (typeof TABS)[number]

export const useEvalsTab = create<{ tab: Tab }>(() => ({ tab: TABS[0] }))

const address = () =>
  formatLink({ view: 'evals', params: { tab: useEvalsTab.getState().tab, seed: String(useEvals.getState().seed) } })
const isShown = () => useRoute.getState().view === 'evals'

export function openTab(tab: Tab) {
  useEvalsTab.setState({ tab })
  if (isShown()) history.pushState(null, '', address())
}

/** What a link leaves out stays as it is. It runs nothing. */
function read(params: Link['params']) {
  const named = params.tab?.trim().toLowerCase() || useEvalsTab.getState().tab
  const tab = TABS.find((each) => each === named)
  if (!tab) throw new LinkError(`Its tab is “${named.slice(0, 40)}”, but must be ${TABS.join(' or ')}.`)
  const seed = params.seed?.trim() ? readSeed(params.seed) : undefined
  useEvalsTab.setState({ tab })
  if (seed !== undefined) setSeed(seed)
}

function follow() {
  if (!isShown()) return
  try {
    read(useRoute.getState().params)
    history.replaceState(null, '', address())
  } catch (error) {
    useRoute.setState({ problem: messageOf(error) })
  }
}

/** Keeps the address and the view in step, until the function that it returns is called. */
export function linkEvals() {
  follow()
  const stops = [
    useRoute.subscribe((route, before) => route.params !== before.params && follow()),
    useEvals.subscribe(
      ({ seed }, before) => seed !== before.seed && isShown() && history.replaceState(null, '', address()),
    ),
  ]
  return () => stops.forEach((stop) => stop())
}
