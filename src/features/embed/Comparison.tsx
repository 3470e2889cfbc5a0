import { Play } from 'lucide-react'
import { useState } from 'react'
import { emptyLane } from '../compare/lane.ts'
import { LaneView } from '../compare/LaneView.tsx'
import { questionOf, useQuestion } from '../compare/question.ts'
import { run as runLanes, useCompare } from '../compare/store.ts'
import { Scores } from '../compare/Verdict.tsx'
import { DownloadProgress } from '../database/PostgresStatus.tsx'
import { DataState } from './DataState.tsx'
import '../compare/compare.css'

/** There is no room for both the lanes and the score card, so a button swaps them. */
export function Comparison() {
  const { run, targets, status, preparing, problem, declined } = useCompare()
  const question = useQuestion(questionOf)
  const [scoring, setScoring] = useState(false)
  const trouble = problem ?? (declined && 'The scripted model takes only the listed questions about this data set.')

  function start() {
    setScoring(false)
    void runLanes()
  }

  return (
    <div className="embed-view compare">
      <header className="row">
        <h2>{question || 'One question, on two servers'}</h2>
        {preparing && <DownloadProgress />}
        <DataState />
        {run && status === 'idle' && (
          <button className="button" aria-pressed={scoring} onClick={() => setScoring(!scoring)}>
            Score card
          </button>
        )}
        <button className="button primary" aria-disabled={status !== 'idle'} onClick={start}>
          <Play aria-hidden /> {status === 'idle' ? 'Run' : 'Running…'}
        </button>
      </header>
      {trouble && (
        <p className="notice" data-tone="warn" role="alert">
          {trouble}
        </p>
      )}
      {run && scoring ? (
        <section className="panel verdict" aria-label="Score card" tabIndex={0}>
          <Scores run={run} />
        </section>
      ) : (
        <div className="embed-pair">
          {(run?.lanes ?? targets.map(emptyLane)).map((lane, at) => (
            <LaneView key={`${run?.id} ${at}`} at={at} lane={lane} model={run?.model} stale={false} />
          ))}
        </div>
      )}
    </div>
  )
}
