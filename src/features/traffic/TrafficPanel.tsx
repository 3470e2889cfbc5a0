import { CassetteTape } from 'lucide-react'
import { memo } from 'react'
import { useRecording } from './recording.ts'
import { setPanel, useTraffic } from './store.ts'
import { Segmented } from '../../ui/Segmented.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { RecordingView } from './RecordingView.tsx'
import './traffic.css'
import { WireView } from './WireView.tsx'
import { LABELS } from '../../ui/labels.ts'

const LogsView = lazyWithRetry(() => import('./logs/LogsView.tsx'))

const PANELS = [
  { value: 'wire', label: LABELS.traffic },
  { value: 'logs', label: LABELS.logs },
] as const

export const TrafficPanel = memo(function TrafficPanel() {
  const panel = useTraffic((state) => state.panel)
  const recording = useRecording(({ open }) => open)
  if (recording)
    return (
      <section className="panel traffic" aria-label="Traffic" data-recording>
        <h2 className="traffic-switch badge" data-tone="warn">
          <CassetteTape aria-hidden /> Recording
        </h2>
        <RecordingView key={recording.id} {...recording} />
      </section>
    )
  return (
    <section className="panel traffic" aria-label="Traffic">
      <div className="traffic-switch">
        <h2 className="visually-hidden">Traffic</h2>
        <Segmented label="Traffic or logs" value={panel} options={PANELS} onChange={setPanel} />
      </div>
      <Boundary key={panel} name={panel === 'wire' ? 'The traffic' : 'The logs'}>
        <UnthrottledSuspense>{panel === 'wire' ? <WireView /> : <LogsView />}</UnthrottledSuspense>
      </Boundary>
    </section>
  )
})
