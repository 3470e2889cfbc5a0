import type { Launch, Playground } from '../playground/playground.ts'
import { miss, missOf, type Miss } from './expect.ts'
import { explain } from './explain.ts'
import type { Facts } from './facts.ts'
import type { AnswerTask, Task, WatchTask } from './lesson.ts'
import { createProbeLab } from './probe.ts'
import type { Seen } from './seen.ts'

export type Mark = { is: 'open' } | { is: 'passed' } | ({ is: 'failed' } & Miss)

export const OPEN: Mark = { is: 'open' }
const PASSED: Mark = { is: 'passed' }
const failed = (why: Miss): Mark => ({ is: 'failed', ...why })

export function judgeWatch(task: WatchTask, seen: Seen): Mark {
  try {
    const outcome = task.watch(seen)
    if (typeof outcome === 'object') return failed(outcome)
    return outcome ? PASSED : OPEN
  } catch (error) {
    return failed(missOf(error))
  }
}

export const answersTo = (task: AnswerTask, seen: Seen) =>
  task.answers(seen).flatMap((answer) => (answer === undefined ? [] : String(answer)))

const wordsOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('−', '-')
    .split(/[\s"'`‘’“”,:()*?]/)
    .map((word) => word.replace(/\.$/, ''))
    .filter(Boolean)

/** People echo the question, as in "the authorize guard". Any other word, or a second number, is a second guess. */
function says(typed: string, answer: string, question: string) {
  const [given, wanted] = [wordsOf(typed), wordsOf(answer)]
  const echoes = wordsOf(`${question} the a an it is`).filter((word) => !/\d/.test(word) && !wanted.includes(word))
  return [given, given.filter((word) => !echoes.includes(word))].some((words) => words.join('') === wanted.join(''))
}

const TOO_EARLY = ', but there is nothing to read it from yet. Do the steps first, even if an earlier visit ticked them'

export function judgeAnswer(task: AnswerTask, seen: Seen, typed: string): Mark {
  if (!typed.trim()) return OPEN
  const answers = answersTo(task, seen)
  if (answers.some((answer) => says(typed, answer, task.label))) return PASSED
  return failed(miss(task.source, typed.trim() + (answers.length === 0 ? TOO_EARLY : '')))
}

/** Gives a mark for each probing task, by its place among `tasks`. The visitor's data is put back afterwards. */
export const runProbes = (tasks: Task[], playground: Playground, launch: Launch, facts: Facts, signal?: AbortSignal) =>
  playground.withLease(async (world) => {
    const marks = new Map<number, Mark>()
    for (const [place, task] of tasks.entries()) {
      if (!('probe' in task) || signal?.aborted) continue
      const { lab, close } = createProbeLab(world, launch, facts)
      try {
        await task.probe(lab)
        marks.set(place, PASSED)
      } catch (error) {
        marks.set(place, failed(explain(missOf(error))))
      }
      await close()
    }
    return marks
  })
