import { MY_SERVER } from '../../servers/registry.ts'
import type { Model } from '../../host/agent/model.ts'
import type { Exchange } from '../../host/exchange.ts'
import type { Lab, Playground, Target } from '../../playground/playground.ts'
import { connectAgent, type Attempt } from './attempt.ts'
import type { Task } from './task.ts'
import { drawTasks } from './tasks.ts'

export const TARGETS: Target[] = [{ server: 'sql' }, { server: 'monsters' }]

/** Keeps its own copy of the exchanges, since the user may clear the wire log at any time. */
export interface GoldenAttempt extends Attempt {
  exchanges: Exchange[]
}

interface GoldenOptions {
  model: Model
  targets: Target[]
  seed: number
  signal?: AbortSignal
  /** Awaited, so that a page can paint between attempts. */
  onAttempt?: (attempt: GoldenAttempt, done: number, total: number) => void | Promise<void>
}

/** Nobody is there to ask, so warnings are denied. Writes are allowed, except on a remote server, where they can't be undone. */
async function attemptTask(
  lab: Lab,
  task: Task,
  target: Target,
  { model, signal }: Pick<GoldenOptions, 'model' | 'signal'>,
) {
  const allowed = target.url === undefined
  const { agent, attempt, close } = await connectAgent(lab, target, {
    model,
    approve: async () => allowed,
    // A stop that came before the question was asked would otherwise be missed.
    pace: async () => signal?.throwIfAborted(),
  })
  signal?.addEventListener('abort', agent.stop)
  try {
    return await attempt(task)
  } finally {
    signal?.removeEventListener('abort', agent.stop)
    await close()
  }
}

export async function attemptWithFrames(
  lab: Lab,
  task: Task,
  target: Target,
  options: GoldenOptions,
): Promise<GoldenAttempt> {
  const seen = new Map<number, Exchange>()
  const unsubscribe = lab.wire.subscribe((exchange) => exchange && seen.set(exchange.id, exchange))
  const attempt = await attemptTask(lab, task, target, options).finally(unsubscribe)
  const ids = attempt.transcript.steps.flatMap((step) => (step.is === 'call' && step.sent?.exchanges) || [])
  return { ...attempt, exchanges: ids.flatMap((id) => seen.get(id) ?? []) }
}

type Lend = <T>(use: (lab: Lab) => Promise<T>) => Promise<T>

async function attemptAll(lend: Lend, options: GoldenOptions, attempts: GoldenAttempt[]) {
  const { targets, seed, signal, onAttempt } = options
  const tasks = await lend((lab) => drawTasks(lab.db, seed))
  // Tasks that write go last, so Postgres restarts only once to undo them, at the end.
  tasks.sort((a, b) => Number(!!a.countRows) - Number(!!b.countRows))
  for (const task of tasks)
    for (const target of targets) {
      const attempt = signal?.aborted ? undefined : await lend((lab) => attemptWithFrames(lab, task, target, options))
      if (!attempt || signal?.aborted) return
      attempts.push(attempt)
      await onAttempt?.(attempt, attempts.length, tasks.length * targets.length)
      // A wrong key or an empty account would fail every other attempt in the same way.
      if (failureOf(attempt)) return
    }
}

/**
 * Every task on every target, on the snapshot's data. What the learner had is put back afterwards.
 * A live model takes minutes, so the database is released between its attempts.
 */
export async function runGolden(playground: Playground, options: GoldenOptions) {
  const { model, signal } = options
  const attempts: GoldenAttempt[] = []
  const lend: Lend = (use) => playground.withLease(use, signal)
  try {
    if (model.kind === 'scripted') await lend((lab) => attemptAll((use) => use(lab), options, attempts))
    else await attemptAll(lend, options, attempts)
  } catch (error) {
    if (!signal?.aborted) throw error
  }
  return attempts
}

/** The error message if the model failed, as with a wrong API key. A run ends at the first such attempt. */
export const failureOf = ({ transcript: { phase } }: Attempt) =>
  phase.is === 'failed' && !phase.modelWorks ? phase.message : undefined

/** Whether the grade is the best that this server allows for the task. Anything else is a regression. */
export function asExpected({ task, server, grade, transcript }: Attempt) {
  // There are no expectations for a learner's server.
  if (server === MY_SERVER.id) return true
  if (grade !== 'cant') return grade === 'correct'
  const nothingFailed = transcript.steps.every((step) => step.is !== 'call' || !step.isError)
  // "Can't" is expected without a domain tool, since a large data set has too many monsters to look up one by one.
  return nothingFailed && (server.startsWith('sql') ? task.impossibleOn === 'sql' : task.skill === 'no domain tool')
}
