import { TARGETS } from '../../evals/golden/run-golden.ts'
import type { NewBeat } from '../demo/format.ts'
import { questionOf, taskFor } from './question.ts'
import { useCompare } from './store.ts'

/** The question on screen, as a beat of a demo. */
export function comparisonAsBeat() {
  const lanes = useCompare.getState().targets.map(({ servers }) => servers.join())
  if (!TARGETS.every(({ server }) => lanes.includes(server)))
    throw new Error('It must compare Generic SQL with Domain tools.')
  const task = taskFor(questionOf())
  if (!task) throw new Error('The scripted model will answer it, so pick one of the listed questions that are graded.')
  if (task.skill === 'two servers') throw new Error('Neither of those servers can answer this question alone.')
  return { is: 'comparison', question: task.question } satisfies NewBeat
}
