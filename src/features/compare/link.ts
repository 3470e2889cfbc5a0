import { create } from 'zustand'
import { SERVERS } from '../../servers/registry.ts'
import { oneOf, type Link } from '../router/link.ts'
import type { Address } from '../router/router.ts'
import { QUESTION_LIMIT, setQuestion, useQuestion } from './question.ts'
import { allServers, laneLists, setTargets, useCompare } from './store.ts'

export type CompareTab = 'question' | 'choose'
/** Kept in a store and not only in the URL, since a lesson or a slide may show Compare too. */
export const useCompareTab = create<{ tab: CompareTab }>(() => ({ tab: 'question' }))

export const openCompareTab = (tab: CompareTab) => useCompareTab.setState({ tab })

/** A link never names a URL, or the server that is unsafe on purpose. */
const LINKABLE = SERVERS.filter(({ kind, unsafe }) => kind !== 'url' && !unsafe).map(({ id }) => id)

/** `first` and `second` list the servers of the lanes. A link that has neither leaves the lanes as they are. */
export function readLanes({ first, second }: Link['params']) {
  if (first === undefined && second === undefined) return
  const lanes = [first, second].map((names, at) =>
    (names?.match(/[^\s,;+]+/g) ?? useCompare.getInitialState().targets[at]!.servers).map((name) =>
      oneOf('server', name, LINKABLE),
    ),
  )
  if (lanes.join(' ') !== laneLists().join(' ')) setTargets(lanes)
}

function writeLanes(): Link['params'] {
  const [first, second] = laneLists()
  const usual = laneLists().join(' ') === laneLists(useCompare.getInitialState()).join(' ')
  return first && second && !usual && allServers().every((id) => LINKABLE.includes(id)) ? { first, second } : {}
}

export const compareAddress: Address = {
  view: 'compare',
  read({ tab, q, ...lanes }) {
    readLanes(lanes)
    useCompareTab.setState({ tab: tab?.trim().toLowerCase() === 'choose' ? 'choose' : 'question' })
    if (q?.trim()) setQuestion(q)
  },
  write(): Record<string, string> {
    const { typed = '' } = useQuestion.getState()
    if (useCompareTab.getState().tab === 'choose') return { tab: 'choose' }
    return { ...(typed.trim() && typed.length <= QUESTION_LIMIT && { q: typed }), ...writeLanes() }
  },
  step: () => useCompareTab.getState().tab,
  stores: [
    useQuestion,
    useCompareTab,
    { subscribe: (changed) => useCompare.subscribe((now, before) => now.targets !== before.targets && changed()) },
  ],
}
