import type { Playground } from '../playground/playground.ts'
import type { Activity } from './activity.ts'
import type { Lesson } from './course.ts'
import { Mismatch, show, toMismatch } from './expect.ts'
import { explainCommonErrors } from './explain.ts'
import type { Answer, AnswerTask, WatchCheck } from './lesson.ts'
import { formatMessage, message, Message, type Messages } from './message.ts'
import { createProbeContext, type Launcher } from './probe.ts'

export type TaskResult = { is: 'open' } | { is: 'passed' } | { is: 'failed'; expected: string; got: string }

export const OPEN: TaskResult = { is: 'open' }
const PASSED: TaskResult = { is: 'passed' }

function failed({ expected, got }: Mismatch, messages: Messages) {
  const shown = show(got instanceof Message ? formatMessage(got, messages) : got)
  return {
    is: 'failed' as const,
    expected: formatMessage(expected, messages),
    got: shown || formatMessage(message('nothing'), messages),
  }
}

export const failedToStart = (reason: string, messages: Messages): TaskResult =>
  failed(new Mismatch(message('server-starts'), reason), messages)

export function judgeWatch(task: WatchCheck, activity: Activity, messages: Messages): TaskResult {
  try {
    const outcome = task.watch(activity)
    if (typeof outcome === 'object') return failed(outcome, messages)
    return outcome ? PASSED : OPEN
  } catch (error) {
    return failed(toMismatch(error), messages)
  }
}

export const answersTo = (task: AnswerTask, activity: Activity) =>
  task.answers(activity).filter((answer) => answer !== undefined)

/** An answer as the learner sees it: an option by its label. */
export const showAnswer = ({ input }: AnswerTask, answer: Answer) =>
  (Array.isArray(input) && input.find(({ id }) => id === answer)?.label) || String(answer).trim()

/** A name is the same in any letter case, and whatever spaces, quotes or punctuation were copied with it. */
const valueOf = (answer: Answer) =>
  typeof answer === 'number'
    ? answer
    : answer
        .normalize('NFKC')
        .toLowerCase()
        .split(/[^\p{L}\p{N}]+/u)
        .join('')

/** `right` holds the answers that fit what the learner has seen. */
export function judgeAnswer(task: AnswerTask, right: Answer[], given: Answer, messages: Messages): TaskResult {
  const typed = showAnswer(task, given)
  if (!typed) return OPEN
  if (right.some((answer) => valueOf(answer) === valueOf(given))) return PASSED
  const result = (got: string): TaskResult => ({ is: 'failed', expected: task.expected, got: show(got) })
  if (right.length === 0) return result(formatMessage(message('too-early', { typed }), messages))
  const isSentence = task.input === 'name' && right.every((answer) => wordCount(answer) < wordCount(typed))
  return result(isSentence ? formatMessage(message('name-alone', { typed }), messages) : typed)
}

const wordCount = (answer: Answer) => String(answer).split(/\s+/).length

/**
 * Runs the probes on the original data, and reports the result of each by task index. Resolves later, once the
 * learner's data has been restored.
 */
export const runProbes = (
  { tasks, facts, messages }: Lesson,
  playground: Playground,
  launcher: Launcher,
  report: (results: Map<number, TaskResult>) => void,
  signal?: AbortSignal,
) =>
  playground.withLease(async (world) => {
    const results = new Map<number, TaskResult>()
    const { context, disconnect } = createProbeContext(world, launcher, facts)
    for (const [index, task] of tasks.entries()) {
      if (!('probe' in task) || signal?.aborted) continue
      try {
        await task.probe(context)
        results.set(index, PASSED)
      } catch (error) {
        const result = failed(toMismatch(error), messages)
        results.set(index, { ...result, got: explainCommonErrors(result.got, messages) })
      }
      await disconnect()
    }
    if (!signal?.aborted) report(results)
  })
