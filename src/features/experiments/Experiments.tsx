import { Play, Square } from 'lucide-react'
import { isUnderWay, runExperiments, stopExperiments, useExperiments, verdictSummary } from './store.ts'
import { EXPERIMENTS } from '../../evals/experiments/claims.ts'
import { ExperimentRow } from './ExperimentRow.tsx'
import { LABELS } from '../../ui/labels.ts'
import { singleClick } from '../../ui/single-click.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { RECORDING_FILES } from './recording-files.ts'
import './experiments.css'

const Recordings = lazyWithRetry(async () => (await import('./load-recordings.tsx')).loadRecordings())

export function Experiments() {
  const results = useExperiments((state) => state.results)
  const busy = useExperiments(({ activity }) => Object.values(activity).some(isUnderWay))
  return (
    <section className="experiments" aria-label="Experiments">
      {Object.keys(RECORDING_FILES).length > 0 && (
        <Boundary name="The recordings">
          <UnthrottledSuspense fallback={<p className="muted">Loading the recordings…</p>}>
            <Recordings />
          </UnthrottledSuspense>
        </Boundary>
      )}
      <div className="experiments-head">
        <button
          className="button primary"
          onClick={singleClick(() => (busy ? stopExperiments() : void runExperiments()))}
        >
          {busy ? <Square aria-hidden /> : <Play aria-hidden />} {busy ? LABELS.stop : LABELS.runAll}
        </button>
        <div>
          <p role="status">
            <strong>
              {Object.keys(results).length > 0
                ? verdictSummary(results).sentence
                : 'The talk makes five claims, and we add one. Test each on the two real servers.'}
            </strong>
          </p>
          <p className="muted small">
            In these experiments the model is scripted and makes no SQL mistakes, which flatters the generic server. Its
            calls are real, and your data is put back.
          </p>
        </div>
      </div>
      <div className="panel">
        {EXPERIMENTS.map((id) => (
          <ExperimentRow key={id} id={id} />
        ))}
      </div>
    </section>
  )
}
