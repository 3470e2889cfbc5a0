import type { Playground } from '../../playground/playground.ts'
import { attemptWithFrames, TARGETS, type GoldenAttempt } from '../golden/run-golden.ts'
import type { Task } from '../golden/task.ts'
import { drawTasks } from '../golden/tasks.ts'
import { scriptedModel } from '../scripted/scripted-model.ts'
import { correctAnswers, hasDomainTool } from './efficiency.ts'
import type { Result } from './result.ts'

const RENAME = 'ALTER TABLE monsters RENAME COLUMN biome TO native_biome'

interface Options {
  seed: number
  /** A run of the golden tasks with this seed and the scripted model, which saves asking them again. */
  golden?: GoldenAttempt[]
  signal?: AbortSignal
  onProgress?: (done: number, total: number) => void
}

/** Rejects if it is stopped. The rename is always undone, and the user's data restored. */
export const measureFlexibility = (
  playground: Playground,
  { seed, golden, signal, onProgress }: Options,
): Promise<Result> =>
  playground.withLease(async (lab) => {
    const reading = (await drawTasks(lab.db, seed)).filter(({ countRows }) => !countRows)
    const total =
      ((golden ? 0 : reading.length) + reading.filter((task) => hasDomainTool({ task })).length) * TARGETS.length
    let done = 0

    async function ask(tasks: Task[]) {
      const attempts: GoldenAttempt[] = []
      for (const task of tasks)
        for (const target of TARGETS) {
          attempts.push(
            await attemptWithFrames(lab, task, target, { model: scriptedModel, targets: TARGETS, seed, signal }),
          )
          signal?.throwIfAborted()
          onProgress?.(++done, total)
        }
      return attempts
    }

    const first =
      golden?.filter(({ task, server }) => !task.countRows && TARGETS.some((target) => target.server === server)) ??
      (await ask(reading))
    const before = first.filter(hasDomainTool)
    const uncovered = first.filter((attempt) => !hasDomainTool(attempt))
    await lab.db.unguarded(`COMMIT; ${RENAME}`)
    // Reuse the expected answers from before the rename, since the ground-truth SQL uses the old column name too.
    const again = before
      .filter(({ server }) => server === 'sql')
      .map(({ task, expected }) => ({ ...task, expected: async () => expected }))
    const after = (await ask(again)).map((attempt) => ({ note: `It was asked after ${RENAME}.`, ...attempt }))

    return {
      measures: [
        correctAnswers('Correct before rename', before),
        { ...correctAnswers('Correct after rename', after), id: 'after-rename' },
        correctAnswers('Correct with no tool', uncovered),
      ],
      breakdown: [],
      evidence: {
        is: 'attempts',
        groups: [
          { title: `After ${RENAME}`, attempts: after },
          { title: 'Questions that no domain tool covers', attempts: uncovered },
          { title: 'Before the rename', attempts: before },
        ],
      },
    }
  }, signal)
