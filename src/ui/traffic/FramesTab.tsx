import type { Exchange, Frame } from '../../host/exchange.ts'
import { CopyButton } from '../parts/CopyButton.tsx'
import { formatBytes } from '../parts/format.ts'
import { JsonView } from '../parts/JsonView.tsx'

export function FramesTab({
  exchange: { kind, request, response },
  explain,
}: {
  exchange: Exchange
  explain: boolean
}) {
  const title = kind === 'request' ? 'Request' : kind === 'notification' ? 'Notification' : 'Frame'
  return (
    <div className="traffic-frames">
      <FrameView title={title} frame={request} explain={explain} />
      {response && <FrameView title="Response" frame={response} explain={explain} />}
    </div>
  )
}

function FrameView({ title, frame, explain }: { title: string; frame: Frame; explain: boolean }) {
  return (
    <div className="traffic-frame">
      <div className="traffic-frame-head">
        <h4>{title}</h4>
        <span className="muted">
          {frame.from === 'client' ? 'client → server' : 'server → client'} · {formatBytes(frame.bytes)}
        </span>
        <CopyButton text={frame.text} label={`Copy ${title.toLowerCase()}`} />
      </div>
      <div className="traffic-scroll" role="group" aria-label={title} tabIndex={0}>
        <JsonView text={frame.text} explain={explain} name={`frame-${frame.seq}.json`} />
      </div>
    </div>
  )
}
