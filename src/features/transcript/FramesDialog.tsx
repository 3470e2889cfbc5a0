import { Dialog } from '../../ui/Dialog.tsx'
import { Awaiting, late } from '../../ui/lazy.tsx'

const TrafficPanel = late(async () => ({ default: (await import('../traffic/TrafficPanel.tsx')).TrafficPanel }))

export function FramesDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Frames on the wire" onClose={onClose}>
      <div className="step-frames">
        <Awaiting fallback={<p className="empty">Loading the traffic…</p>}>
          <TrafficPanel />
        </Awaiting>
      </div>
    </Dialog>
  )
}
