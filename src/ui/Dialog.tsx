import { X } from 'lucide-react'
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react'
import { Boundary } from './Boundary.tsx'
import './dialog.css'
import { IconButton } from './IconButton.tsx'
import { UnthrottledSuspense } from './lazy.tsx'

/** A modal that is open for as long as it is mounted. */
export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  const ref = useRef<HTMLDialogElement>(null)
  const titleId = useId()

  useLayoutEffect(() => {
    const dialog = ref.current
    dialog?.showModal()
    // Closing before the element goes hands the focus back to whatever opened it.
    return () => dialog?.close()
  }, [])

  return (
    <dialog
      ref={ref}
      className="dialog"
      aria-labelledby={titleId}
      onClose={(event) => event.currentTarget.open || onClose()}
    >
      <div className="panel-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div className="panel-body stack">
        <Boundary name="This dialog">{children}</Boundary>
      </div>
    </dialog>
  )
}

/** Holds a dialog whose code loads late. If the code fails to load, a dialog in its place says so. */
export function LazyDialog({ name, onClose, children }: { name: string; onClose: () => void; children: ReactNode }) {
  const frame = (message: ReactNode) => (
    <Dialog title={name} onClose={onClose}>
      {message}
    </Dialog>
  )
  return (
    <Boundary name={name} frame={frame}>
      <UnthrottledSuspense>{children}</UnthrottledSuspense>
    </Boundary>
  )
}
