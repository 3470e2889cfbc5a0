import { useCompare } from './store.ts'
import { ModelPicker } from '../models/ModelPicker.tsx'
import { useRoute } from '../router/router.ts'
import { Segmented } from '../../ui/Segmented.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { AddToDemo } from '../demo/AddToDemo.tsx'
import { SaveAsTask } from '../tasks/SaveAsTask.tsx'
import { comparisonAsSource } from './task-source.ts'
import { comparisonAsBeat } from './beat.ts'
import { OneQuestion } from './OneQuestion.tsx'
import { LanePickers } from './LanePickers.tsx'
import './compare.css'
import { openCompareTab, useCompareTab, type CompareTab } from './link.ts'

const Experiments = lazyWithRetry(async () => ({
  default: (await import('../experiments/Experiments.tsx')).Experiments,
}))

const TABS: { value: CompareTab; label: string }[] = [
  { value: 'question', label: 'One question' },
  { value: 'choose', label: 'How to choose?' },
]

export default function Compare() {
  const { tab } = useCompareTab()
  const choosing = tab === 'choose'
  const busy = useCompare(({ status }) => status !== 'idle')
  const paired = useCompare(({ targets }) => targets.length > 1)
  const inLesson = useRoute((route) => route.view === 'learn')
  return (
    <div className="compare">
      <div className="compare-top">
        {paired && !inLesson && (
          <div className="compare-ways">
            <Segmented label="Ways to compare" value={tab} options={TABS} onChange={openCompareTab} />
            {!choosing && <SaveAsTask view="compare" source={comparisonAsSource} />}
            {!choosing && <AddToDemo view="compare" beat={comparisonAsBeat} />}
          </div>
        )}
        {paired && !choosing && <LanePickers disabled={busy} />}
        {!choosing && <ModelPicker disabled={busy} />}
      </div>
      {choosing ? (
        <Boundary key="choose" name="The experiments">
          <UnthrottledSuspense fallback={<p className="empty">Loading the experiments…</p>}>
            <Experiments />
          </UnthrottledSuspense>
        </Boundary>
      ) : (
        <Boundary key="question" name="The comparison">
          <OneQuestion />
        </Boundary>
      )}
    </div>
  )
}
