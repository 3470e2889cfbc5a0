import { useState } from 'react'
import { SIDES } from '../../evals/experiments/result.ts'
import { totalsOf, transcriptOf, type RecordedAttempt, type Recording } from '../../evals/recordings/recording.ts'
import { showAnswer } from '../../host/agent/answer.ts'
import { serverLabel } from '../../servers/registry.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { formatCount } from '../../ui/format.ts'
import '../evals/evals.css'
import { Matrix } from '../evals/Matrix.tsx'
import { Verdict, VerdictButton } from '../evals/Verdict.tsx'
import { TranscriptView } from '../transcript/TranscriptView.tsx'

const idOf = ({ seed, task }: RecordedAttempt) => `${seed} ${task}`

export function RecordedAttempts({ recording }: { recording: Recording }) {
  const [opened, setOpened] = useState<RecordedAttempt>()
  const { attempts, model } = recording
  const rows = attempts
    .filter(({ server }) => server === SIDES[0])
    .map((attempt) => ({ id: idOf(attempt), group: `Seed ${attempt.seed}`, title: attempt.question }))

  function cell(id: string, server: string) {
    const attempt = attempts.find((each) => idOf(each) === id && each.server === server)
    return (
      attempt && (
        <VerdictButton
          outcome={attempt.grade}
          subject={`${attempt.task} on ${serverLabel(server)}`}
          flagged={false}
          detail={formatCount(attempt.score.turns, 'turn')}
          onOpen={() => setOpened(attempt)}
        />
      )
    )
  }

  const total = (server: string) => <Verdict outcome="correct" count={totalsOf(recording, server).correct} />
  return (
    <div className="experiment-evidence">
      <Matrix label="Recorded attempts" heading="Task" servers={SIDES} rows={rows} total={total} cell={cell} />
      {opened && (
        <Dialog title={`${serverLabel(opened.server)}: ${opened.question}`} onClose={() => setOpened(undefined)}>
          <div className="evals-dialog stack" data-server={opened.server}>
            <dl className="evals-facts">
              <dt>Recording</dt>
              <dd>
                {model}, {opened.date}, seed {opened.seed}
              </dd>
              <dt>Grade</dt>
              <dd>
                <Verdict outcome={opened.grade} /> {opened.note}
              </dd>
              <dt>Expected</dt>
              <dd>{showAnswer(opened.expected)}</dd>
            </dl>
            <TranscriptView transcript={transcriptOf(recording, opened)} speaker="Recorded model" withoutOpening />
          </div>
        </Dialog>
      )}
    </div>
  )
}
