import { openTab, useEvalsTab, type Tab } from './link.ts'
import { Segmented } from '../../ui/Segmented.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { GoldenTab } from './GoldenTab.tsx'
import { HostTab } from './host/HostTab.tsx'
import { SafetyTab } from './SafetyTab.tsx'
import { LABELS } from '../../ui/labels.ts'
import './evals.css'

const DesignReview = lazyWithRetry(async () => ({ default: (await import('./review/DesignReview.tsx')).DesignReview }))
const TasksTab = lazyWithRetry(() => import('./tasks/TasksTab.tsx'))

const TABS: { value: Tab; label: string }[] = [
  { value: 'golden', label: 'Golden tasks' },
  { value: 'safety', label: LABELS.safety },
  { value: 'host', label: LABELS.hostAttacks },
  { value: 'review', label: LABELS.designReview },
  { value: 'tasks', label: 'Your tasks' },
]

export default function Evals() {
  const { tab } = useEvalsTab()
  return (
    <div className="evals stack">
      <div className="row">
        <h2 className="visually-hidden">Evals</h2>
        <Segmented label="Suite" value={tab} options={TABS} onChange={openTab} />
      </div>
      {tab === 'golden' && (
        <Boundary name="Golden tasks">
          <GoldenTab />
        </Boundary>
      )}
      {tab === 'safety' && (
        <Boundary name="Safety">
          <SafetyTab />
        </Boundary>
      )}
      {tab === 'host' && (
        <Boundary name={LABELS.hostAttacks}>
          <HostTab />
        </Boundary>
      )}
      {tab === 'review' && (
        <Boundary name="Design review">
          <UnthrottledSuspense fallback={<p className="empty">Loading the design review…</p>}>
            <DesignReview />
          </UnthrottledSuspense>
        </Boundary>
      )}
      {tab === 'tasks' && (
        <Boundary name="Your tasks">
          <UnthrottledSuspense fallback={<p className="empty">Loading your tasks…</p>}>
            <TasksTab />
          </UnthrottledSuspense>
        </Boundary>
      )}
    </div>
  )
}
