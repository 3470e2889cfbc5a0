import { serverLabel } from '../../servers/registry.ts'
import { asExpected, type GoldenAttempt } from '../../evals/golden/run-golden.ts'
import { answerOf } from '../../evals/report.ts'
import { showAnswer } from '../../host/agent/answer.ts'
import { TranscriptView } from '../transcript/TranscriptView.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Frames } from './Frames.tsx'
import { Verdict } from './Verdict.tsx'

function remarkOn(attempt: GoldenAttempt) {
  if (!asExpected(attempt)) return attempt.note ?? 'Not as expected: a competent model does better on this server.'
  return attempt.grade === 'cant' ? 'As expected: this server offers no good way to do it.' : undefined
}

export function AttemptDialog({
  attempt,
  speaker,
  onClose,
}: {
  attempt: GoldenAttempt
  speaker?: string
  onClose: () => void
}) {
  const { task, server, grade, expected, transcript, exchanges } = attempt
  return (
    <Dialog title={`${serverLabel(server)}: ${task.question}`} onClose={onClose}>
      <div className="evals-dialog stack" data-server={server}>
        <dl className="evals-facts">
          <dt>Grade</dt>
          <dd>
            <Verdict outcome={grade} /> {remarkOn(attempt)}
          </dd>
          <dt>Answer</dt>
          <dd>{answerOf(attempt).slice(0, 2000)}</dd>
          <dt>Expected</dt>
          <dd>{showAnswer(expected)}</dd>
        </dl>
        <TranscriptView transcript={transcript} speaker={speaker} withoutOpening />
        <Frames exchanges={exchanges} />
      </div>
    </Dialog>
  )
}
