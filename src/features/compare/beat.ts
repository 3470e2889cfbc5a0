import { TARGETS } from '../../evals/golden/run-golden.ts'
import type { NewBeat } from '../demo/format.ts'
import { requireTask } from './question.ts'
import { laneLists } from './store.ts'

/** The question on screen, as a beat of a demo. */
export function comparisonAsBeat() {
  if (!TARGETS.every(({ server }) => laneLists().includes(server)))
    throw new Error('It must compare Generic SQL with Domain tools.')
  const task = requireTask()
  if (task.skill === 'two servers') throw new Error('Neither of those servers can answer this question alone.')
  return { is: 'comparison', question: task.question } satisfies NewBeat
}
