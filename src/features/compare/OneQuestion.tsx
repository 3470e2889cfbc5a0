import { useEffect } from 'react'
import { emptyLane } from './lane.ts'
import { dataVersionOf, loadTasks, questionOf, useQuestion } from './question.ts'
import { sendFollowUp, setFollowUp, useCompare } from './store.ts'
import { resetDatabase, usePostgres } from '../database/store.ts'
import { useWide } from '../explore/hooks.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { DownloadProgress } from '../database/PostgresStatus.tsx'
import { LaneView } from './LaneView.tsx'
import { QuestionBar } from './QuestionBar.tsx'
import { Verdict } from './Verdict.tsx'

export function OneQuestion() {
  const { run, targets, status, problem } = useCompare()
  const stale = useQuestion((state) => questionOf(state).trim() !== run?.question)
  const dataVersion = usePostgres(dataVersionOf)
  const wide = useWide()
  useEffect(() => void loadTasks(dataVersion), [dataVersion])

  return (
    <div className={wide ? 'one-question fills-screen' : 'one-question'} data-stale={(run && stale) || undefined}>
      <QuestionBar />
      <Readiness />
      {problem && (
        <p className="notice" data-tone="danger" role="alert">
          {problem}
        </p>
      )}
      <div className="lanes">
        {(run?.lanes ?? targets.map(emptyLane)).map((lane, at) => (
          <Boundary key={`${run?.id} ${at}`} name="This lane">
            <LaneView at={at} lane={lane} model={run?.model} stale={stale} />
          </Boundary>
        ))}
      </div>
      {run?.open && <FollowUp />}
      {run && status === 'idle' && (
        <Boundary name="The score card">
          <Verdict run={run} stale={stale} />
        </Boundary>
      )}
    </div>
  )
}

function Readiness() {
  const drawn = useQuestion((state) => state.drawn)
  const preparing = useCompare((state) => state.preparing)
  const down = usePostgres(({ status }) => status.is === 'failed')
  if (drawn.is === 'loading')
    return (
      <p className="notice row" role="status">
        {preparing ? 'The run starts as soon as Postgres is ready.' : 'The questions come once Postgres is ready.'}
        <DownloadProgress />
      </p>
    )
  // The shell has a banner of its own for a Postgres that did not start.
  if (drawn.is === 'drawn' || down) return null
  return (
    <div className="notice row" data-tone="warn" role="alert">
      <p>
        <strong>The golden questions can’t be drawn from this data.</strong> {drawn.message}
      </p>
      <button className="button push" onClick={() => void resetDatabase().then(() => loadTasks())}>
        Reset the data
      </button>
    </div>
  )
}

function FollowUp() {
  const { followUp, status } = useCompare()
  return (
    <form
      className="send-line"
      onSubmit={(event) => {
        event.preventDefault()
        void sendFollowUp()
      }}
    >
      <input
        aria-label="Follow-up"
        placeholder="Follow up, in both lanes"
        value={followUp}
        onChange={({ target }) => setFollowUp(target.value)}
      />
      <button className="button" disabled={status !== 'idle' || !followUp.trim()}>
        Send
      </button>
    </form>
  )
}
