import type { Model } from '../../host/agent/model.ts'
import type { Lab, Playground, Target } from '../../playground/playground.ts'
import { seat, type Attempt } from './attempt.ts'
import type { Task } from './task.ts'
import { drawTasks } from './tasks.ts'

export interface GoldenOptions {
  model: Model
  targets: Target[]
  seed: number
  signal?: AbortSignal
  /** Awaited, so that a page can paint between attempts. */
  onAttempt?: (attempt: Attempt, done: number, total: number) => void | Promise<void>
}

/** Unattended. Writes are allowed only where they can be undone, which is not on somebody else's server. */
export async function attemptTask(
  lab: Lab,
  task: Task,
  target: Target,
  { model, signal }: Pick<GoldenOptions, 'model' | 'signal'>,
) {
  const allowed = target.server !== 'remote'
  const { agent, attempt, close } = await seat(lab, target, { model, approve: async () => allowed })
  signal?.addEventListener('abort', agent.stop)
  try {
    return await attempt(task)
  } finally {
    signal?.removeEventListener('abort', agent.stop)
    await close()
  }
}

/** Every task on every target, each on the snapshot's data. What the learner had is put back afterwards. */
export const runGolden = (playground: Playground, options: GoldenOptions) =>
  playground.experiment(async (lab) => {
    const { targets, seed, signal, onAttempt } = options
    // Writing goes last, so that the one restart that undoes it comes at the very end.
    const tasks = (await drawTasks(lab.db, seed)).sort((a, b) => Number(!!a.written) - Number(!!b.written))
    const attempts: Attempt[] = []
    for (const task of tasks)
      for (const target of targets) {
        if (signal?.aborted) return attempts
        const attempt = await attemptTask(lab, task, target, options)
        attempts.push(attempt)
        await onAttempt?.(attempt, attempts.length, tasks.length * targets.length)
      }
    return attempts
  })

/** Whether a competent model would have done no better. Anything else is a regression. */
export function asExpected({ task, server, grade, transcript }: Attempt) {
  if (grade !== 'cant') return grade === 'correct'
  const nothingFailed = transcript.steps.every((step) => step.is !== 'call' || !step.isError)
  // In a large bestiary, looking at every monster is out of reach.
  return nothingFailed && (server.startsWith('sql') ? task.beyond === 'sql' : task.skill === 'no domain tool')
}
