import { ChevronDown, ChevronRight, Maximize2 } from 'lucide-react'
import { useState } from 'react'
import type { Exchange, Frame } from '../../host/exchange.ts'
import { CopyButton } from '../../ui/CopyButton.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { formatBytes } from '../../ui/format.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import { JsonView } from '../../ui/JsonView.tsx'
import { LABELS } from '../../ui/labels.ts'

export function FramesTab({ exchange, explain }: { exchange: Exchange; explain: boolean }) {
  const [enlarged, setEnlarged] = useState(false)
  const { kind, method, request, response } = exchange
  const title = kind === 'request' ? LABELS.request : kind === 'notification' ? 'Notification' : 'Frame'

  const frames = (onEnlarge?: () => void) => (
    <div className="traffic-frames">
      <FrameView title={title} frame={request} explain={explain} onEnlarge={onEnlarge} />
      {response && <FrameView title={LABELS.response} frame={response} explain={explain} onEnlarge={onEnlarge} />}
    </div>
  )

  return (
    <>
      {frames(() => setEnlarged(true))}
      {enlarged && (
        <Dialog title={method.slice(0, 100)} onClose={() => setEnlarged(false)}>
          <div className="traffic-enlarged">{frames()}</div>
        </Dialog>
      )}
    </>
  )
}

function FrameView({
  title,
  frame,
  explain,
  onEnlarge,
}: {
  title: string
  frame: Frame
  explain: boolean
  onEnlarge?: () => void
}) {
  const [open, setOpen] = useState(true)
  return (
    <div className="traffic-frame" data-open={open}>
      <div className="traffic-frame-head">
        <h4>
          <button type="button" className="button quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />} {title}
          </button>
        </h4>
        <span className="muted">
          {frame.from === 'client' ? 'client → server' : 'server → client'} · {formatBytes(frame.bytes)}
        </span>
        <div className="traffic-actions push">
          <CopyButton text={frame.text} label={`Copy ${title.toLowerCase()}`} />
          {onEnlarge && <IconButton icon={Maximize2} label={`Enlarge ${title.toLowerCase()}`} onClick={onEnlarge} />}
        </div>
      </div>
      <div className="traffic-scroll" role="group" aria-label={title} tabIndex={0} hidden={!open}>
        <JsonView frame foldsMeta={!explain} text={frame.text} explain={explain} name={`frame-${frame.seq}.json`} />
      </div>
    </div>
  )
}
