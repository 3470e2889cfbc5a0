import { messageOf } from '../../host/failure.ts'
import type { Lesson } from '../../lessons/course.ts'
import { failedToStart, OPEN, runProbes, type TaskResult } from '../../lessons/judge.ts'
import { useBuild } from '../build/store.ts'
import { playground, sandbox } from '../engines.ts'
import { setResult, stateOf, updateLesson } from './store.ts'

/** Runs a lesson's `probe` tasks each time that the learner runs its code. */
export function checkCode(lesson: Lesson) {
  let latest: { done: Promise<void>; controller: AbortController } | undefined

  function clearChecking() {
    if (stateOf(lesson).busy === 'checking') updateLesson(lesson, { busy: undefined })
  }

  async function probe(code: string, signal: AbortSignal) {
    if (!stateOf(lesson).busy) updateLesson(lesson, { busy: 'checking' })
    function report(results: Map<number, TaskResult>) {
      results.forEach((result, index) => setResult(lesson, index, result))
      clearChecking()
    }
    try {
      await runProbes(lesson, playground, (onProblem) => sandbox.launch(code, { onProblem }), report, signal)
    } catch (error) {
      if (signal.aborted) return
      updateLesson(lesson, { problem: `The checks could not run. ${messageOf(error)}` })
      clearChecking()
    }
  }

  /** Reports it on the first task only. Every probe would fail in the same way, and slowly if the code loops. */
  function reportFailedStart(reason: string) {
    const first = lesson.tasks.findIndex((task) => 'probe' in task)
    lesson.tasks.forEach((task, index) => {
      if ('probe' in task) setResult(lesson, index, index === first ? failedToStart(reason, lesson.messages) : OPEN)
    })
  }

  const unsubscribe = useBuild.subscribe(({ ran, starting, problems }, before) => {
    if (ran?.key !== lesson.id || (ran === before.ran && starting === before.starting)) return
    latest?.controller.abort()
    updateLesson(lesson, { problem: undefined })
    clearChecking()
    if (starting) return
    const fatal = problems.find(({ fatal }) => fatal)
    if (fatal) return reportFailedStart(fatal.message)
    const controller = new AbortController()
    latest = { done: probe(ran.code, controller.signal), controller }
  })

  return {
    /** Resolves when the probes of the latest Run have ended. */
    finished: async () => latest?.done,
    stop() {
      latest?.controller.abort()
      unsubscribe()
    },
  }
}
