import { TARGETS } from '../../evals/golden/run-golden.ts'
import type { NewBeat } from '../demo/format.ts'
import { questionOf, taskFor } from './question.ts'
import { useCompare } from './store.ts'

/** The question on screen, as a beat of a demo. */
export function comparisonAsBeat(): NewBeat {
  if (useCompare.getState().targets.some(({ server }) => !TARGETS.some((usual) => usual.server === server)))
    throw new Error('A demo compares only Generic SQL and Domain tools.')
  const task = taskFor(questionOf())
  if (!task) throw new Error('A demo uses the scripted model, so pick one of the listed questions that are graded.')
  return { is: 'comparison', question: task.question }
}
