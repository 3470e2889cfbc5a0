import { create } from 'zustand'
import { messageOf } from '../../host/failure.ts'
import type { Lesson } from '../../lessons/course.ts'
import type { Answer } from '../../lessons/lesson.ts'
import type { Step } from '../../lessons/scene.ts'
import { openDraft, replaceCode, stopOtherDraft } from '../build/store.ts'
import { clearCompare } from '../compare/store.ts'
import { usePostgres } from '../database/store.ts'
import { perform, type Save } from '../scene/steps.ts'
import { applyScene } from '../scene/store.ts'
import { checkActivity } from './check-activity.ts'
import { checkCode } from './check-code.ts'
import { keepTables } from './lesson-tables.ts'
import { saveBookmark } from './progress.ts'
import { hasPassed, isSolved, updateLesson } from './store.ts'

/** The lesson that is open. */
export interface LessonSession {
  lesson: Lesson
  answer(index: number, given: Answer): void
  /** Plays the solution. The learner's own code stays among the draft's earlier versions. */
  solve(save?: Save): Promise<void>
  /** Resolves once all that has happened so far is judged. */
  settled(): Promise<void>
  close(): void
}

export const useLessonSession = create<{ session?: LessonSession }>(() => ({}))

/** Resolves once the last lesson's own tables are gone, so that the next doesn't take them for the visitor's changes. */
let tablesRemoved: Promise<void> | undefined

/** Sets the page up for a lesson, and judges its tasks until `close` is called. */
export function openLesson(lesson: Lesson): LessonSession {
  const { code } = lesson
  let closed = false
  let activityChecks: ReturnType<typeof checkActivity> | undefined

  saveBookmark(lesson.id)
  if (code) openDraft(lesson.id, code.start)
  stopOtherDraft()
  const tables = lesson.tables && keepTables(lesson, lesson.tables)
  const codeChecks = checkCode(lesson)
  // Recording starts after the scene is set, so that the scene's own traffic counts for no task.
  const ready = applyScene(lesson.scene).then(async () => {
    await tablesRemoved
    if (closed) return
    activityChecks = checkActivity(lesson)
    activityChecks.judge()
    if (!isSolved(lesson)) await resume()
  })

  async function resume() {
    const progress = { passed: (id: string) => hasPassed(lesson, id), dataChanged: usePostgres.getState().changed }
    try {
      for (const step of lesson.resume(progress)) if (!closed) await perform(step)
    } catch (error) {
      updateLesson(lesson, { problem: `The lesson could not be set up as you left it. ${messageOf(error)}` })
    }
  }

  async function settled() {
    await ready
    await tables?.created()
    await codeChecks.finished()
    activityChecks?.judge()
  }

  async function solve(save?: Save) {
    updateLesson(lesson, { busy: 'solving', problem: undefined })
    try {
      await ready
      if (code) replaceCode(code.solution)
      const steps: Step[] = code ? [{ do: 'run' }, ...lesson.solution] : lesson.solution
      for (const step of steps) {
        if (closed) return
        await perform(step, save)
        await settled()
      }
      activityChecks?.fillInAnswers()
    } catch (error) {
      updateLesson(lesson, { problem: `The solution could not be played. ${messageOf(error)}` })
    } finally {
      if (!closed) updateLesson(lesson, { busy: undefined })
    }
  }

  function close() {
    closed = true
    activityChecks?.stop()
    activityChecks = undefined
    codeChecks.stop()
    if (tables) tablesRemoved = tables.stop()
    openDraft()
    // Compare must not be left with this lesson’s lanes.
    if ('only' in lesson.scene) clearCompare()
    updateLesson(lesson, { busy: undefined })
    useLessonSession.setState({ session: undefined })
  }

  const session: LessonSession = {
    lesson,
    answer: (index, given) => activityChecks?.answer(index, given),
    solve,
    settled,
    close,
  }
  useLessonSession.setState({ session })
  return session
}
