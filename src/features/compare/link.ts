import { create } from 'zustand'
import type { Address } from '../router/router.ts'
import { QUESTION_LIMIT, setQuestion, useQuestion } from './question.ts'

export type CompareTab = 'question' | 'choose'
/** Kept in a store and not only in the URL, since a lesson or a slide may show Compare too. */
export const useCompareTab = create<{ tab: CompareTab }>(() => ({ tab: 'question' }))

export const openCompareTab = (tab: CompareTab) => useCompareTab.setState({ tab })

export const compareAddress: Address = {
  view: 'compare',
  read({ tab, q }) {
    useCompareTab.setState({ tab: tab?.trim().toLowerCase() === 'choose' ? 'choose' : 'question' })
    if (q?.trim()) setQuestion(q)
  },
  write(): Record<string, string> {
    const { typed = '' } = useQuestion.getState()
    if (useCompareTab.getState().tab === 'choose') return { tab: 'choose' }
    return typed.trim() && typed.length <= QUESTION_LIMIT ? { q: typed } : {}
  },
  step: () => useCompareTab.getState().tab,
  stores: [useQuestion, useCompareTab],
}
