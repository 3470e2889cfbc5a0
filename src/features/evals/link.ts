import { create } from 'zustand'
import { readSeed } from '../../evals/golden/seed.ts'
import { HOST_ATTACKS, type AttackId } from '../../evals/safety/host/attacks.ts'
import { setUpAttack, useHostAttack } from './host/store.ts'
import { setSeed, useEvals } from './store.ts'
import { oneOf } from '../router/link.ts'
import type { Address } from '../router/router.ts'

const TABS = ['golden', 'safety', 'review', 'tasks', 'host'] as const
const ATTACKS = Object.keys(HOST_ATTACKS) as AttackId[]
export type Tab = (typeof TABS)[number]

export const useEvalsTab = create<{ tab: Tab }>(() => ({ tab: TABS[0] }))

export const openTab = (tab: Tab) => useEvalsTab.setState({ tab })

export const evalsAddress: Address = {
  view: 'evals',
  // Parameters that a link omits keep their current values.
  read(params) {
    const tab = params.tab?.trim() ? oneOf('tab', params.tab, TABS) : undefined
    const attack = params.attack?.trim() ? oneOf('attack', params.attack, ATTACKS) : undefined
    if (params.seed?.trim()) setSeed(readSeed(params.seed))
    if (tab) openTab(tab)
    if (attack) setUpAttack({ attack })
  },
  write() {
    const { tab } = useEvalsTab.getState()
    const { attack } = useHostAttack.getState().setup
    return { tab, seed: String(useEvals.getState().seed), ...(tab === 'host' && { attack }) }
  },
  step: () => useEvalsTab.getState().tab,
  stores: [useEvalsTab, useEvals, useHostAttack],
}
