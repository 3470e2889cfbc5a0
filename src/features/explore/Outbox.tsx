import { Send } from 'lucide-react'
import { useState, useSyncExternalStore } from 'react'
import { REPORTS_KEPT } from '../../playground/outbox.ts'
import type { Playground } from '../../playground/playground.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { LABELS } from '../../ui/labels.ts'
import './outbox.css'

/** A button that counts what `sendReport` has sent, and opens it. */
export function Outbox({ outbox }: Pick<Playground, 'outbox'>) {
  const reports = useSyncExternalStore(outbox.subscribe, outbox.all)
  const [open, setOpen] = useState(false)
  return (
    <>
      <button className="button chip" onClick={() => setOpen(true)}>
        <Send aria-hidden /> Pretend outbox ({reports.length})
      </button>
      {open && (
        <Dialog title="Pretend outbox" onClose={() => setOpen(false)}>
          <p className="muted">
            Nothing leaves this page. With a real server, each report would have reached its address. The last{' '}
            {REPORTS_KEPT} are kept until you reload or press {LABELS.resetDatabase}.
          </p>
          {reports.length === 0 && <p className="empty">No report yet. Call sendReport to send one.</p>}
          {reports.toReversed().map(({ to, subject, body }, at) => (
            <article key={reports.length - at} className="outbox-report" data-server="expeditions" tabIndex={0}>
              <h3>{subject}</h3>
              <p className="muted small">To {to}</p>
              <p>{body}</p>
            </article>
          ))}
        </Dialog>
      )}
    </>
  )
}
