import type { Lesson } from '../../lessons/course.ts'
import type { Activity } from '../../lessons/activity.ts'
import { answersTo, judgeAnswer, judgeWatch } from '../../lessons/judge.ts'
import { recordActivity } from './record-activity.ts'
import { resultAt, setResult, stateOf, updateLesson } from './store.ts'

/** However much happens, the tasks are judged no more often than this. */
const THROTTLE_MS = 80

/** Judges a lesson's `watch` and `answers` tasks against what the learner does from now on. */
export function checkActivity(lesson: Lesson) {
  const { tasks, facts, messages } = lesson
  let timer: ReturnType<typeof setTimeout> | undefined
  const recorder = recordActivity(facts, () => (timer ??= setTimeout(judge, THROTTLE_MS)))

  const hasPassed = (id: string) =>
    resultAt(
      stateOf(lesson),
      tasks.findIndex((task) => task.id === id),
    ).is === 'passed'

  function judge() {
    clearTimeout(timer)
    timer = undefined
    let activity: Activity | undefined
    tasks.forEach((task, index) => {
      if (!('watch' in task) || hasPassed(task.id) || (task.after && !hasPassed(task.after))) return
      setResult(lesson, index, judgeWatch(task, (activity ??= recorder.activity()), messages))
    })
  }

  function answer(index: number, typed: string) {
    const task = tasks[index]
    if (!task || !('answers' in task)) return
    updateLesson(lesson, { answers: { ...stateOf(lesson).answers, [index]: typed } })
    setResult(lesson, index, judgeAnswer(task, recorder.activity(), typed, messages))
  }

  function fillInAnswers() {
    tasks.forEach(
      (task, index) => 'answers' in task && answer(index, answersTo(task, recorder.activity()).at(-1) ?? ''),
    )
  }

  function stop() {
    judge()
    recorder.stop()
  }

  return { judge, answer, fillInAnswers, stop }
}
