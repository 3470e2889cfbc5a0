import { Share2 } from 'lucide-react'
import { useState } from 'react'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'

const ShareDialog = lazyWithRetry(() => import('./ShareDialog.tsx'))

export function ShareButton() {
  const [open, setOpen] = useState(false)
  return (
    <>
      <button
        className="button share"
        title="Share a link to this"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Share2 />
        <span>Share</span>
      </button>
      {open && (
        <Boundary name="Share">
          <UnthrottledSuspense>
            <ShareDialog onClose={() => setOpen(false)} />
          </UnthrottledSuspense>
        </Boundary>
      )}
    </>
  )
}
