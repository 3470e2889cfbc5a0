import { useHost } from '../connections/store.ts'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'

const TrafficPanel = lazyWithRetry(async () => ({
  default: (await import('../traffic/TrafficPanel.tsx')).TrafficPanel,
}))

const placeholder = (
  <div className="panel">
    <p className="empty">Loading the traffic…</p>
  </div>
)

/** The wire log records from the start, so its panel can wait until the first lists are on screen. */
export function LazyTraffic() {
  const answered = useHost(({ servers }) => Object.keys(servers).length > 0)
  return <UnthrottledSuspense fallback={placeholder}>{answered ? <TrafficPanel /> : placeholder}</UnthrottledSuspense>
}
