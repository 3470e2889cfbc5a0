import { lazy, memo, Suspense } from 'react'
import { setPanel, useTraffic } from '../../state/traffic.ts'
import { Segmented } from '../parts/Segmented.tsx'
import './traffic.css'
import { WireView } from './WireView.tsx'

const LogsView = lazy(() => import('../logs/LogsView.tsx'))

const PANELS = [
  { value: 'wire', label: 'Traffic' },
  { value: 'logs', label: 'Logs' },
] as const

export const TrafficPanel = memo(function TrafficPanel() {
  const panel = useTraffic((state) => state.panel)
  return (
    <section className="panel traffic" aria-label="Traffic">
      <div className="traffic-switch">
        <h2 className="visually-hidden">Traffic</h2>
        <Segmented label="Traffic or logs" value={panel} options={PANELS} onChange={setPanel} />
      </div>
      <Suspense>{panel === 'wire' ? <WireView /> : <LogsView />}</Suspense>
    </section>
  )
})
