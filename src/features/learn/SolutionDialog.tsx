import { structuredPatch } from 'diff'
import { useMemo } from 'react'
import type { Lesson } from '../../lessons/course.ts'
import { useCode } from '../build/store.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { Hunks } from '../../ui/Hunks.tsx'
import { Phrase } from './Prose.tsx'
import { describeStep } from './describe-step.ts'
import './solution.css'

const MAX_CHANGED_LINES = 1500

interface Props {
  lesson: Lesson
  busy: boolean
  onSolve: () => void
  onClose: () => void
}

export function SolutionDialog({ lesson: { code, solution, tasks }, busy, onSolve, onClose }: Props) {
  const asks = tasks.some((task) => 'answers' in task)
  return (
    <Dialog title="Solution" onClose={onClose}>
      {code && <CodeDiff solution={code.solution} />}
      {solution.length > 0 && (
        <div className="prose">
          <ol>
            {solution.map((step, index) => (
              <li key={index}>
                <Phrase text={describeStep(step)} />
              </li>
            ))}
            {asks && <li>Answer in the lesson from what you saw.</li>}
          </ol>
        </div>
      )}
      <div className="row solution-actions">
        <button className="button primary" disabled={busy} onClick={onSolve}>
          {code ? 'Use the solution' : 'Do it for me'}
        </button>
        {code && <span className="small muted">Your attempt is kept under Earlier, above the editor.</span>}
      </div>
    </Dialog>
  )
}

function CodeDiff({ solution }: { solution: string }) {
  const attempt = useCode()
  const hunks = useMemo(() => {
    const options = { context: 3, stripTrailingCr: true, maxEditLength: MAX_CHANGED_LINES }
    const patch = structuredPatch('', '', `${attempt.trimEnd()}\n`, solution, '', '', options)
    // There is no patch when too many lines differ. Then the whole solution is shown.
    return patch?.hunks.map(({ lines }) => lines) ?? [solution.split('\n').map((line) => `+${line}`)]
  }, [attempt, solution])

  if (hunks.length === 0) return <p>Your code is the same as the solution.</p>
  return (
    <>
      <p className="muted">One way among many. Lines with - are in your code, and lines with + in the solution.</p>
      <div className="diff solution-diff" role="group" aria-label="Your code against the solution">
        <Hunks hunks={hunks} />
      </div>
    </>
  )
}
