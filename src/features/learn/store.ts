import { create } from 'zustand'
import type { Lesson } from '../../lessons/course.ts'
import { OPEN, type TaskResult } from '../../lessons/judge.ts'
import { CHAPTERS } from './course.ts'
import { markDone, savedStep, saveStep } from './progress.ts'

/** How far the learner is with one lesson. `results` and `answers` are indexed by task number. */
interface LessonState {
  results: Record<number, TaskResult>
  answers: Record<number, string>
  hints: number
  busy?: 'checking' | 'solving'
  problem?: string
}

const NOT_STARTED: LessonState = { results: {}, answers: {}, hints: 0 }

function savedState({ id, tasks }: Lesson): LessonState {
  const state = structuredClone(NOT_STARTED)
  for (const index of tasks.keys()) {
    const answer = savedStep(id, index)
    if (answer === undefined) continue
    state.results[index] = { is: 'passed' }
    state.answers[index] = answer
  }
  return state
}

export const useLessonStates = create<Record<string, LessonState>>(() =>
  Object.fromEntries(CHAPTERS.flatMap(({ lessons }) => lessons).map((lesson) => [lesson.id, savedState(lesson)])),
)

export const stateOf = ({ id }: Lesson, all = useLessonStates.getState()) => all[id] ?? NOT_STARTED
export const resultAt = ({ results }: LessonState, index: number) => results[index] ?? OPEN
export const isSolved = (lesson: Lesson, state = stateOf(lesson)) =>
  lesson.tasks.every((_, index) => resultAt(state, index).is === 'passed')

export function updateLesson(lesson: Lesson, change: Partial<LessonState>) {
  useLessonStates.setState({ [lesson.id]: { ...stateOf(lesson), ...change } })
  if (change.results && isSolved(lesson)) markDone(lesson.id)
}

export function setResult(lesson: Lesson, index: number, result: TaskResult) {
  const state = stateOf(lesson)
  // A coding lesson's results hold only until the next Run, so they are not saved.
  if (result.is === 'passed' && !lesson.code) saveStep(lesson.id, index, state.answers[index])
  if (JSON.stringify(result) !== JSON.stringify(resultAt(state, index)))
    updateLesson(lesson, { results: { ...state.results, [index]: result } })
}

export const showHint = (lesson: Lesson) => updateLesson(lesson, { hints: stateOf(lesson).hints + 1 })
