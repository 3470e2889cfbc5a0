import type { Launch, Playground } from '../playground/playground.ts'
import type { Activity } from './activity.ts'
import type { Lesson } from './course.ts'
import { Mismatch, show, toMismatch } from './expect.ts'
import { explainCommonErrors } from './explain.ts'
import type { AnswerTask, WatchCheck } from './lesson.ts'
import { formatMessage, message, Message, type Messages } from './message.ts'
import { createProbeContext } from './probe.ts'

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

/** The right answers, as the learner would give them: an option by its label. */
export const answersTo = (task: AnswerTask, activity: Activity) =>
  task
    .answers(activity)
    .filter((answer) => answer !== undefined)
    .map((answer) => task.options.find(({ id }) => id === answer)?.label ?? String(answer))

const wordsOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('−', '-')
    .split(/[\s"'`‘’“”,:()*?]/)
    .map((word) => word.replace(/\.$/, ''))
    .filter(Boolean)

/** Words from the question are allowed, as in "the authorize guard". Any other word or number counts as a second guess. */
function matchesAnswer(typed: string, answer: string, question: string) {
  const [given, wanted] = [wordsOf(typed), wordsOf(answer)]
  const echoes = wordsOf(`${question} the a an it is`).filter((word) => !/\d/.test(word) && !wanted.includes(word))
  return [given, given.filter((word) => !echoes.includes(word))].some((words) => words.join('') === wanted.join(''))
}

export function judgeAnswer(task: AnswerTask, activity: Activity, typed: string, messages: Messages): TaskResult {
  const given = typed.trim()
  if (!given) return OPEN
  const answers = answersTo(task, activity)
  if (answers.some((answer) => matchesAnswer(given, answer, task.label))) return PASSED
  const got = answers.length > 0 ? given : formatMessage(message('too-early', { typed: given }), messages)
  return { is: 'failed', expected: task.expected, got: show(got) }
}

/** Gives the result of each probe, by task index. They run on the original data, and the learner's is restored after. */
export const runProbes = (
  { tasks, facts, messages }: Lesson,
  playground: Playground,
  launch: Launch,
  signal?: AbortSignal,
) =>
  playground.withLease(async (world) => {
    const results = new Map<number, TaskResult>()
    for (const [index, task] of tasks.entries()) {
      if (!('probe' in task) || signal?.aborted) continue
      const { context, close } = createProbeContext(world, launch, facts)
      try {
        await task.probe(context)
        results.set(index, PASSED)
      } catch (error) {
        const result = failed(toMismatch(error), messages)
        results.set(index, { ...result, got: explainCommonErrors(result.got, messages) })
      }
      await close()
    }
    return results
  })
