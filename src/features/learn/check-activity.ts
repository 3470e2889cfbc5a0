import type { Lesson } from '../../lessons/course.ts'
import type { Activity } from '../../lessons/activity.ts'
import { answersTo, judgeAnswer, judgeWatch, showAnswer } from '../../lessons/judge.ts'
import type { Answer, AnswerTask } from '../../lessons/lesson.ts'
import { recordActivity } from './record-activity.ts'
import { hasPassed, setResult, stateOf, updateLesson } from './store.ts'

/** However much happens, the tasks are judged no more often than this. */
const THROTTLE_MS = 80

/** Judges a lesson's `watch` and `answers` tasks against what the learner does from now on. */
export function checkActivity(lesson: Lesson) {
  const { tasks, facts, messages } = lesson
  let timer: ReturnType<typeof setTimeout> | undefined
  const recorder = recordActivity(facts, () => (timer ??= setTimeout(judge, THROTTLE_MS)))

  function judge() {
    clearTimeout(timer)
    timer = undefined
    let activity: Activity | undefined
    tasks.forEach((task, index) => {
      if (!('watch' in task) || hasPassed(lesson, task.id) || (task.after && !hasPassed(lesson, task.after))) return
      setResult(lesson, index, judgeWatch(task, (activity ??= recorder.activity()), messages))
    })
  }

  /** What was read on an earlier visit to the lesson is still right. */
  const rightAnswers = (task: AnswerTask) => [
    ...new Set([...(stateOf(lesson).seen[task.id] ?? []), ...answersTo(task, recorder.activity())]),
  ]

  function answer(index: number, given: Answer) {
    const task = tasks[index]
    if (!task || !('answers' in task)) return
    updateLesson(lesson, { answers: { ...stateOf(lesson).answers, [index]: showAnswer(task, given) } })
    setResult(lesson, index, judgeAnswer(task, rightAnswers(task), given, messages))
  }

  function fillInAnswers() {
    tasks.forEach(
      (task, index) => 'answers' in task && answer(index, answersTo(task, recorder.activity()).at(-1) ?? ''),
    )
  }

  function stop() {
    judge()
    const seen = tasks.flatMap((task) => ('answers' in task ? [[task.id, rightAnswers(task)] as const] : []))
    updateLesson(lesson, { seen: Object.fromEntries(seen) })
    recorder.stop()
  }

  return { judge, answer, fillInAnswers, stop }
}
