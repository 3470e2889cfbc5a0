import { Suspense, type MouseEvent } from 'react'
import { useCompareTab, type CompareTab } from '../../state/compare-question.ts'
import { useCompare } from '../../state/compare.ts'
import { useRoute } from '../../state/router.ts'
import { ModelPicker } from '../models/ModelPicker.tsx'
import { Boundary } from '../shell/Boundary.tsx'
import { late } from '../shell/late.tsx'
import { OneQuestion } from './OneQuestion.tsx'
import { PairPicker } from './PairPicker.tsx'
import './compare.css'

const Experiments = late(async () => ({ default: (await import('./experiments/Experiments.tsx')).Experiments }))

/** Beside a lesson or a slide, a change of tab leaves the address alone. */
const stayOn = (tab: CompareTab) => (event: MouseEvent) => {
  if (useRoute.getState().view === 'compare') return
  event.preventDefault()
  useCompareTab.setState({ tab })
}

export default function Compare() {
  const choosing = useCompareTab(({ tab }) => tab === 'choose')
  const busy = useCompare(({ status }) => status !== 'idle')
  return (
    <div className="compare">
      <div className="compare-top">
        <nav aria-label="Ways to compare">
          <a href="#/compare" onClick={stayOn('question')} aria-current={choosing ? undefined : 'page'}>
            One question
          </a>
          <a href="#/compare?tab=choose" onClick={stayOn('choose')} aria-current={choosing ? 'page' : undefined}>
            How to choose?
          </a>
        </nav>
        {!choosing && <PairPicker disabled={busy} />}
        {!choosing && <ModelPicker disabled={busy} />}
      </div>
      {choosing ? (
        <Boundary key="choose" name="The experiments">
          <Suspense fallback={<p className="empty">Loading the experiments…</p>}>
            <Experiments />
          </Suspense>
        </Boundary>
      ) : (
        <Boundary key="question" name="The comparison">
          <OneQuestion />
        </Boundary>
      )}
    </div>
  )
}
