import { lazy, Suspense } from 'react'
import { tabOf } from '../../state/compare-question.ts'
import { useCompare } from '../../state/compare.ts'
import { useRoute } from '../../state/router.ts'
import { ModelPicker } from '../models/ModelPicker.tsx'
import { OneQuestion } from './OneQuestion.tsx'
import './compare.css'

const Experiments = lazy(async () => ({ default: (await import('./experiments/Experiments.tsx')).Experiments }))

export default function Compare() {
  const choosing = useRoute(tabOf) === 'choose'
  const busy = useCompare(({ status }) => status !== 'idle')
  return (
    <div className="compare">
      <div className="compare-top">
        <nav aria-label="Ways to compare">
          <a href="#/compare" aria-current={choosing ? undefined : 'page'}>
            One question
          </a>
          <a href="#/compare?tab=choose" aria-current={choosing ? 'page' : undefined}>
            How to choose?
          </a>
        </nav>
        {!choosing && <ModelPicker disabled={busy} />}
      </div>
      {choosing ? (
        <Suspense fallback={<p className="empty">Loading the experiments…</p>}>
          <Experiments />
        </Suspense>
      ) : (
        <OneQuestion />
      )}
    </div>
  )
}
