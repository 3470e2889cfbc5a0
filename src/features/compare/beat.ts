import { serverInfo } from '../../servers/registry.ts'
import type { NewBeat } from '../demo/format.ts'
import { questionOf, taskFor } from './question.ts'
import { useCompare } from './store.ts'

/** The question on screen, as a beat of a demo. */
export function comparisonAsBeat(): NewBeat {
  if (useCompare.getState().targets.some(({ server }) => serverInfo(server).kind !== 'built-in'))
    throw new Error('A demo compares only the built-in servers.')
  const task = taskFor(questionOf())
  if (!task) throw new Error('A demo uses the scripted model, so pick one of the listed questions.')
  return { is: 'comparison', question: task.question }
}
