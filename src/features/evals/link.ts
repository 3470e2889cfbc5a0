import { create } from 'zustand'
import { readSeed } from '../../evals/golden/seed.ts'
import { setSeed, useEvals } from './store.ts'
import { oneOf } from '../router/link.ts'
import type { Address } from '../router/router.ts'

const TABS = ['golden', 'safety', 'review', 'tasks'] as const
export type Tab = (typeof TABS)[number]

export const useEvalsTab = create<{ tab: Tab }>(() => ({ tab: TABS[0] }))

export const openTab = (tab: Tab) => useEvalsTab.setState({ tab })

export const evalsAddress: Address = {
  view: 'evals',
  // Parameters that a link omits keep their current values.
  read(params) {
    const tab = params.tab?.trim() ? oneOf('tab', params.tab, TABS) : undefined
    if (params.seed?.trim()) setSeed(readSeed(params.seed))
    if (tab) openTab(tab)
  },
  write: () => ({ tab: useEvalsTab.getState().tab, seed: String(useEvals.getState().seed) }),
  step: () => useEvalsTab.getState().tab,
  stores: [useEvalsTab, useEvals],
}
