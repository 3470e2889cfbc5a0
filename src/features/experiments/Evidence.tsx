import { useState } from 'react'
import { serverLabel } from '../../servers/registry.ts'
import { SIDES, type Evidence as Kinds, type Result } from '../../evals/experiments/result.ts'
import type { GoldenAttempt } from '../../evals/golden/run-golden.ts'
import { goldenTotals } from '../../evals/report.ts'
import { CLAIMS, type ExperimentId } from '../../evals/experiments/claims.ts'
import { preparationOf } from '../../evals/experiments/ease.ts'
import { AttemptDialog } from '../evals/AttemptDialog.tsx'
import '../evals/evals.css'
import { Matrix } from '../evals/Matrix.tsx'
import { Tally, VerdictButton } from '../evals/Verdict.tsx'
import { formatCount } from '../../ui/format.ts'
import { Cells } from './Cells.tsx'
import { Files } from './Files.tsx'
import { Measures } from './Measures.tsx'

export default function Evidence({ id, result }: { id: ExperimentId; result: Result & { seed: number } }) {
  const { breakdown, evidence, seed } = result
  return (
    <div className="experiment-evidence stack">
      <p className="notice">
        {CLAIMS[id].method} {evidence.is !== 'files' && `Seed ${seed}.`}
      </p>
      {breakdown.map(({ title, measures }) => (
        <section key={title} aria-label={title}>
          <h3>{title}</h3>
          <Measures measures={measures} />
        </section>
      ))}
      {evidence.is === 'files' && <Files servers={evidence.servers} />}
      {evidence.is === 'cells' && <Cells cells={evidence.cells} />}
      {evidence.is === 'attempts' && <Attempts {...evidence} detailOf={id === 'ease' ? preparation : calls} />}
    </div>
  )
}

const calls = ({ transcript }: GoldenAttempt) =>
  formatCount(transcript.steps.filter(({ is }) => is === 'call').length, 'call')
const preparation = (attempt: GoldenAttempt) => `${formatCount(preparationOf(attempt)?.calls ?? 0, 'call')} to prepare`

function Attempts({ groups, detailOf }: Extract<Kinds, { is: 'attempts' }> & { detailOf: typeof calls }) {
  const [opened, setOpened] = useState<GoldenAttempt>()
  // A task may be in two groups.
  const all = groups.flatMap(({ title, attempts }) =>
    attempts.map((attempt) => ({
      id: `${title} ${attempt.task.id}`,
      group: title,
      title: attempt.task.question,
      attempt,
    })),
  )

  function cell(id: string, server: string) {
    const attempt = all.find((each) => each.id === id && each.attempt.server === server)?.attempt
    return (
      attempt && (
        <VerdictButton
          outcome={attempt.grade}
          subject={`${attempt.task.id} on ${serverLabel(server)}`}
          flagged={false}
          detail={detailOf(attempt)}
          onOpen={() => setOpened(attempt)}
        />
      )
    )
  }

  const total = (server: string) => (
    <Tally
      counts={goldenTotals(all.map(({ attempt }) => attempt).filter((attempt) => attempt.server === server)).grades}
    />
  )
  const rows = all.filter(({ attempt }) => attempt.server === SIDES[0])
  return (
    <>
      <Matrix label="Transcripts" heading="Task" servers={SIDES} rows={rows} total={total} cell={cell} />
      {opened && <AttemptDialog attempt={opened} speaker="Scripted" onClose={() => setOpened(undefined)} />}
    </>
  )
}
