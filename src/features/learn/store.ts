import { create } from 'zustand'
import type { Lesson } from '../../lessons/course.ts'
import { OPEN, type TaskResult } from '../../lessons/judge.ts'
import type { Answer } from '../../lessons/lesson.ts'
import { COUNTED_PAGES, stepCountOf } from './pages.ts'
import { markDone, savedStep, saveStep, useProgress } from './progress.ts'

/** How far the learner is with one lesson. `results` and `answers` are indexed by task number. */
interface LessonState {
  results: Record<number, TaskResult>
  answers: Record<number, string>
  /** The right answers that earlier visits showed, by task id. */
  seen: Record<string, Answer[]>
  hints: number
  busy?: 'checking' | 'solving'
  problem?: string
}

const NOT_STARTED: LessonState = { results: {}, answers: {}, seen: {}, hints: 0 }

export const useLessonStates = create<Record<string, LessonState>>(() => ({}))

export const stateOf = ({ id }: Lesson, all = useLessonStates.getState()) => all[id] ?? NOT_STARTED
export const resultAt = ({ results }: LessonState, index: number) => results[index] ?? OPEN
export const hasPassed = (lesson: Lesson, taskId: string) =>
  resultAt(
    stateOf(lesson),
    lesson.tasks.findIndex(({ id }) => id === taskId),
  ).is === 'passed'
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

function tickSavedSteps(lesson: Lesson) {
  for (const index of lesson.tasks.keys()) {
    const answer = savedStep(lesson.id, index)
    const state = stateOf(lesson)
    if (answer === undefined || resultAt(state, index).is === 'passed') continue
    updateLesson(lesson, {
      results: { ...state.results, [index]: { is: 'passed' } },
      answers: { ...state.answers, [index]: answer },
    })
  }
}

function countSavedSteps() {
  for (const page of COUNTED_PAGES) {
    const saved = Array.from({ length: stepCountOf(page) }, (_, index) => savedStep(page.id, index))
    if (saved.length === 0) continue
    if (page.is === 'lesson') tickSavedSteps(page.lesson)
    if (!saved.includes(undefined)) markDone(page.id)
  }
}

/** Ticks the steps from an earlier visit, another tab or a file, and counts the pages that they complete. */
export function followSavedSteps() {
  countSavedSteps()
  return useProgress.subscribe(countSavedSteps)
}
