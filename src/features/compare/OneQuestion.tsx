import { useEffect } from 'react'
import { emptyLane } from './lane.ts'
import { dataVersionOf, loadTasks, questionOf, useQuestion } from './question.ts'
import { run as runAgain, sendFollowUp, setFollowUp, useCompare } from './store.ts'
import { resetDatabase, usePostgres } from '../database/store.ts'
import { checkQuestion } from '../../evals/golden/subjects.ts'
import { chooseModel, useModels } from '../models/store.ts'
import { useOutdated } from '../transcript/use-outdated.ts'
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
  const outdated = useOutdated(run?.versions)
  const wide = useWide()
  useEffect(() => void loadTasks(dataVersion), [dataVersion])

  return (
    <div
      className={wide ? 'one-question fills-screen' : 'one-question'}
      data-stale={(run && (stale || outdated.data || outdated.code)) || undefined}
    >
      <QuestionBar />
      <Readiness />
      <OtherModels />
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
      {run && run.lanes.length > 1 && status === 'idle' && (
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

/** Shown instead of a run, for a question that the script does not take. */
function OtherModels() {
  const declined = useCompare((compare) => compare.declined)
  const state = useQuestion()
  const scripted = useModels(({ kind }) => kind === 'scripted')
  const checked = declined === questionOf(state).trim() ? checkQuestion(declined, state.choices) : undefined
  if (!scripted || checked?.is !== 'unlisted') return null

  function play() {
    chooseModel('you')
    void runAgain()
  }
  return (
    <section className="notice row" aria-label="Other models">
      <p role="alert">
        <strong>{checked.why}</strong> The script takes only listed questions and subjects. You or a live model can take
        any.
      </p>
      <button className="button primary push" onClick={play}>
        Play the model yourself
      </button>
      <button className="button" onClick={() => chooseModel('live')}>
        Use a live model
      </button>
    </section>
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
