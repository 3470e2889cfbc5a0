import { Share2 } from 'lucide-react'
import { useState } from 'react'
import { LazyDialog } from '../../ui/Dialog.tsx'
import { lazyWithRetry } from '../../ui/lazy.tsx'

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
        <LazyDialog name="Share" onClose={() => setOpen(false)}>
          <ShareDialog onClose={() => setOpen(false)} />
        </LazyDialog>
      )}
    </>
  )
}
