import { ArrowLeft, ArrowRight, List } from 'lucide-react'
import { useState } from 'react'
import { linkTo, PAGES, type Page } from './pages.ts'
import { usePlan } from './plan.ts'
import { useProgress } from './progress.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { Contents } from './Contents.tsx'
import { ProgressTransfer } from './ProgressTransfer.tsx'

export function Pager({ page }: { page: Page }) {
  const done = useProgress(({ done }) => done.has(page.id))
  const [listing, setListing] = useState(false)
  const { pages } = usePlan()
  // A page outside the plan leads back into it.
  const path = PAGES.filter((other) => other === page || other.is === 'ending' || pages.includes(other))
  const index = path.indexOf(page)
  const next = path[index + 1]
  return (
    <nav className="pager" aria-label="Course">
      <a className="button" href={linkTo(path[index - 1])}>
        <ArrowLeft aria-hidden /> Previous
      </a>
      <button className="button" aria-haspopup="dialog" onClick={() => setListing(true)}>
        <List aria-hidden /> Contents
      </button>
      {next && (
        <a className={done ? 'button primary push' : 'button push'} href={linkTo(next)} title={next.title}>
          Next <ArrowRight aria-hidden />
        </a>
      )}
      {listing && (
        <Dialog title="Contents" onClose={() => setListing(false)}>
          <Contents current={page} onPick={() => setListing(false)} />
          <ProgressTransfer />
        </Dialog>
      )}
    </nav>
  )
}
