import { ListChecks } from 'lucide-react'
import { create } from 'zustand'
import { LazyDialog } from '../../ui/Dialog.tsx'
import { lazyWithRetry } from '../../ui/lazy.tsx'
import { useRoute } from '../router/router.ts'
import type { Source } from './Proposal.tsx'

const Proposal = lazyWithRetry(() => import('./Proposal.tsx'))

const useSaving = create<{ source?: Source }>(() => ({}))
const close = () => useSaving.setState({ source: undefined })

/** The button shows in `view` alone, and not where a lesson or a slide borrows its panels. */
export function SaveAsTask({ view, source }: { view: string; source: () => Source }) {
  if (useRoute((route) => route.view !== view)) return null
  return (
    <button
      className="button quiet small shrinks-to-icon"
      title="Save as task"
      onClick={() => useSaving.setState({ source: source() })}
    >
      <ListChecks aria-hidden /> <span>Save as task</span>
    </button>
  )
}

/** The shell holds it, since a change of layout remounts the button and would lose what was typed. */
export function SaveAsTaskDialog() {
  const { source } = useSaving()
  if (!source) return null
  return (
    <LazyDialog name="Save as task" onClose={close}>
      <Proposal source={source} onClose={close} />
    </LazyDialog>
  )
}
