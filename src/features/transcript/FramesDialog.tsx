import { Dialog } from '../../ui/Dialog.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'

const TrafficPanel = lazyWithRetry(async () => ({
  default: (await import('../traffic/TrafficPanel.tsx')).TrafficPanel,
}))

export function FramesDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Frames on the wire" onClose={onClose}>
      <div className="step-frames">
        <UnthrottledSuspense fallback={<p className="empty">Loading the traffic…</p>}>
          <TrafficPanel />
        </UnthrottledSuspense>
      </div>
    </Dialog>
  )
}
