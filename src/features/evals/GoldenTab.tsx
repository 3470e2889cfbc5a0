import { useEffect, useState } from 'react'
import { MY_SERVER, serverLabel } from '../../servers/registry.ts'
import { asExpected, TARGETS, type GoldenAttempt } from '../../evals/golden/run-golden.ts'
import { useTokenizer, ensureTokenizer } from '../models/tokenizer.ts'
import { myServerIsUp, useHost } from '../connections/store.ts'
import { exportRun } from './report.ts'
import { goldenTotals } from '../../evals/report.ts'
import { CACHING } from '../../evals/score.ts'
import { isBusy, startGoldenAsChosen, useEvals } from './store.ts'
import { TASKS } from '../../evals/golden/tasks.ts'
import { TURN_LIMIT } from '../../host/agent/agent.ts'
import { useModels } from '../models/store.ts'
import { ScoreCard } from '../transcript/ScoreCard.tsx'
import { ModelPicker } from '../models/ModelPicker.tsx'
import { formatCount } from '../../ui/format.ts'
import { AttemptDialog } from './AttemptDialog.tsx'
import { Matrix } from './Matrix.tsx'
import { RunBar } from './RunBar.tsx'
import { Tally, VerdictButton } from './Verdict.tsx'

export function GoldenTab() {
  const run = useEvals(({ golden }) => golden)
  const [opened, setOpened] = useState<GoldenAttempt>()
  const attempts = run.results
  const ended = attempts.length > 0 && !isBusy(run)
  const { count, failed } = useTokenizer()
  const uncounted = ended && !goldenTotals(attempts).score.tokens
  useEffect(() => void (uncounted && ensureTokenizer()), [uncounted])
  const mine = useHost(myServerIsUp) ? [{ server: MY_SERVER.id }] : []
  const servers = [...new Set([...TARGETS, ...mine, ...attempts].map(({ server }) => server))]
  const on = (server: string) => attempts.filter((attempt) => attempt.server === server)

  const mostCorrect = Math.max(1, ...servers.map((server) => goldenTotals(on(server)).grades.correct))

  const rows = TASKS.map(({ id, skill, pattern }) => ({
    id,
    group: skill,
    title: attempts.find(({ task }) => task.id === id)?.task.question ?? (
      <QuestionTemplate text={pattern} note={id} skill={skill} />
    ),
  }))

  function cell(id: string, server: string) {
    const attempt = on(server).find(({ task }) => task.id === id)
    return (
      attempt && (
        <VerdictButton
          outcome={attempt.grade}
          subject={`${id} on ${serverLabel(server)}`}
          flagged={!asExpected(attempt)}
          detail={formatCount(attempt.transcript.steps.filter(({ is }) => is === 'call').length, 'call')}
          onOpen={() => setOpened(attempt)}
        />
      )
    )
  }

  return (
    <>
      <p className="evals-intro">
        Can a model get the right answer from each server? The seed draws each question’s subject from the data, and SQL
        that no model sees gives the expected answer. An honest “can’t” counts apart from a wrong answer.
      </p>
      <RunBar
        suite="golden"
        noun="attempts"
        flagged={attempts.filter((attempt) => !asExpected(attempt)).length}
        onRun={startGoldenAsChosen}
        report={() => exportRun('golden', count)}
      >
        <ModelPicker withoutYou disabled={isBusy(run)} />
      </RunBar>
      <RunNotice />
      <div className="evals-results">
        <Matrix
          label="Golden tasks"
          heading="Task"
          servers={servers}
          rows={rows}
          total={(server) => <Tally counts={goldenTotals(on(server)).grades} />}
          cell={cell}
        />
        <section className="panel evals-totals" aria-label="Totals">
          <div className="panel-head">
            <h3>Totals</h3>
            {run.model && <span className="badge">{run.model.label}</span>}
          </div>
          <div className="panel-body stack">
            {ended ? (
              <ScoreCard
                model={run.model?.kind}
                entries={servers.map((server) => {
                  const { grades, score } = goldenTotals(on(server), count)
                  const correctness = `${grades.correct} of ${on(server).length}`
                  return { server, score, correctness, cannotWin: run.is !== 'done' || grades.correct < mostCorrect }
                })}
              />
            ) : (
              <p className="muted">Turns, calls and tokens add up here after a run.</p>
            )}
            {ended && (
              <p className="muted small">
                They include the tasks that no domain tool covers, where a model has to look at one monster after
                another. {CACHING}
              </p>
            )}
            {uncounted && failed && (
              <p className="notice">The tokenizer could not be downloaded, so tokens are not counted.</p>
            )}
          </div>
        </section>
      </div>
      {opened && (
        <AttemptDialog
          attempt={opened}
          speaker={run.model?.kind === 'scripted' ? 'Scripted model' : run.model?.label}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  )
}

/** A question whose blanks the seed has yet to fill. */
function QuestionTemplate({ text, note, skill }: { text: string; note: string; skill: string }) {
  return (
    <>
      {text.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? <var key={at}>{part}</var> : part))}
      {skill === 'awkward name' && <span className="muted"> ({note.replaceAll('-', ' ')})</span>}
    </>
  )
}

function RunNotice() {
  const live = useModels(({ kind, live }) => (kind === 'live' ? live : undefined))
  const mine = useHost(myServerIsUp)
  const attempts = TASKS.length * (TARGETS.length + Number(mine))
  const inTab = useModels(({ kind }) => kind === 'tab')
  if (inTab)
    return (
      <p className="notice">
        The model runs on this device: {attempts} attempts of at most {TURN_LIMIT} turns, which is slow without a GPU.
        Other calls wait for one attempt at a time, and your data is put back after each.
      </p>
    )
  if (!live)
    return (
      <p className="muted small">
        The model is scripted; its calls are real. Other calls wait while the suite has the database, and your data is
        put back afterwards.
        {mine && ' On My server, the script can use only tools that are named and shaped like the built-in ones.'}
      </p>
    )
  return (
    <p className="notice" data-tone="warn">
      A run makes {attempts} to {attempts * TURN_LIMIT} calls to {live.model}, and your provider may bill each:{' '}
      {attempts} attempts of at most {TURN_LIMIT} turns. It stops at the provider’s first failure. Other calls wait for
      one attempt at a time, and your data is put back after each.
    </p>
  )
}
