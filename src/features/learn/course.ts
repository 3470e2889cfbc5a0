import { catalog } from 'virtual:data'
import { create } from 'zustand'
import { loadCourse, type Lesson } from '../../lessons/course.ts'
import { miss } from '../../lessons/expect.ts'
import { answersTo, judgeAnswer, judgeWatch, OPEN, runProbes, type Mark } from '../../lessons/judge.ts'
import type { Step } from '../../lessons/scene.ts'
import type { Seen } from '../../lessons/seen.ts'
import { openDraft, replaceCode, useBuild, stopOtherDraft } from '../build/store.ts'
import { messageOf } from '../../host/failure.ts'
import { startSeeing } from './seen.ts'
import { playground, sandbox } from '../engines.ts'
import { keepStep, keptStep, markDone, noteOpened } from './progress.ts'
import { perform, type Save } from '../scene/steps.ts'
import { applyScene } from '../scene/store.ts'

export const CHAPTERS = loadCourse(catalog)

/** However much happens, the tasks are judged no more often than this. */
const JUDGE_MS = 80

/** How far the visitor is with one lesson. */
interface Work {
  /** These two go by the task's place. */
  marks: Record<number, Mark>
  answers: Record<number, string>
  hints: number
  busy?: 'checking' | 'solving'
  problem?: string
}

const FRESH: Work = { marks: {}, answers: {}, hints: 0 }

function keptWork({ id, tasks }: Lesson): Work {
  const work: Work = { marks: {}, answers: {}, hints: 0 }
  for (const place of tasks.keys()) {
    const answer = keptStep(id, place)
    if (answer === undefined) continue
    work.marks[place] = { is: 'passed' }
    work.answers[place] = answer
  }
  return work
}

export const useWork = create<Record<string, Work>>(() =>
  Object.fromEntries(CHAPTERS.flatMap(({ lessons }) => lessons).map((lesson) => [lesson.id, keptWork(lesson)])),
)
export const workOn = ({ id }: Lesson, all = useWork.getState()) => all[id] ?? FRESH
export const markAt = ({ marks }: Work, place: number) => marks[place] ?? OPEN
export const isSolved = (lesson: Lesson, work = workOn(lesson)) =>
  lesson.tasks.every((_, place) => markAt(work, place).is === 'passed')

function update(lesson: Lesson, change: Partial<Work>) {
  useWork.setState({ [lesson.id]: { ...workOn(lesson), ...change } })
  if (change.marks && isSolved(lesson)) markDone(lesson.id)
}

export const showHint = (lesson: Lesson) => update(lesson, { hints: workOn(lesson).hints + 1 })

/** The lesson that is open. */
export interface Visit {
  lesson: Lesson
  answer(place: number, typed: string): void
  solve(save?: Save): Promise<void>
  /** Resolves once all that has happened so far is judged. */
  settled(): Promise<void>
  leave(): void
}

export const useVisit = create<{ visit?: Visit }>(() => ({}))

/** Sets the page up for a lesson, and judges its tasks until `leave` is called. */
export function enter(lesson: Lesson): Visit {
  const { tasks, facts, code } = lesson
  const left = new AbortController()
  let seeing: ReturnType<typeof startSeeing> | undefined
  let timer: ReturnType<typeof setTimeout> | undefined
  let probing: { done: Promise<void>; stop(): void } | undefined

  function mark(place: number, next: Mark) {
    const work = workOn(lesson)
    // The marks of code hold for one Run only.
    if (next.is === 'passed' && !code) keepStep(lesson.id, place, work.answers[place])
    if (JSON.stringify(next) !== JSON.stringify(markAt(work, place)))
      update(lesson, { marks: { ...work.marks, [place]: next } })
  }

  const hasPassed = (place: number) => markAt(workOn(lesson), place).is === 'passed'

  function judge() {
    clearTimeout(timer)
    timer = undefined
    let seen: Seen | undefined
    tasks.forEach((task, place) => {
      if (!seeing || !('watch' in task) || hasPassed(place)) return
      if (task.after !== undefined && !hasPassed(task.after)) return
      mark(place, judgeWatch(task, (seen ??= seeing.seen())))
    })
  }

  function answer(place: number, typed: string) {
    const task = tasks[place]
    if (!seeing || !task || !('answers' in task)) return
    update(lesson, { answers: { ...workOn(lesson).answers, [place]: typed } })
    mark(place, judgeAnswer(task, seeing.seen(), typed))
  }

  async function probe(source: string, signal: AbortSignal) {
    if (!workOn(lesson).busy) update(lesson, { busy: 'checking' })
    const marks = await runProbes(tasks, playground, sandbox.launch(source), facts, signal).catch(messageOf)
    if (signal.aborted) return
    if (typeof marks === 'string') update(lesson, { problem: `The checks could not run. ${marks}` })
    else marks.forEach((next, place) => mark(place, next))
    if (workOn(lesson).busy === 'checking') update(lesson, { busy: undefined })
  }

  function onRun({ ran, starting, problems } = useBuild.getState()) {
    if (ran?.key !== lesson.id) return
    probing?.stop()
    update(lesson, { problem: undefined, ...(workOn(lesson).busy === 'checking' && { busy: undefined }) })
    if (starting) return
    const fatal = problems.find(({ fatal }) => fatal)
    // Each probe would only meet the same failure, and an endless loop takes seconds to end.
    if (fatal) {
      const broken: Mark = { is: 'failed', ...miss('a server that starts', fatal.message) }
      const first = tasks.findIndex((task) => 'probe' in task)
      return tasks.forEach((task, place) => 'probe' in task && mark(place, place === first ? broken : OPEN))
    }
    const stale = new AbortController()
    probing = { done: probe(ran.code, AbortSignal.any([stale.signal, left.signal])), stop: () => stale.abort() }
  }

  /** Does the lesson as a visitor would. The attempt stays among the draft's earlier versions. */
  async function solve(save?: Save) {
    update(lesson, { busy: 'solving', problem: undefined })
    try {
      await ready
      if (code) replaceCode(code.solution)
      const steps: Step[] = code ? [{ do: 'run' }, ...lesson.solution] : lesson.solution
      for (const step of steps) {
        if (left.signal.aborted) return
        await perform(step, save)
        await probing?.done
        judge()
      }
      tasks.forEach((task, place) => {
        if (seeing && 'answers' in task) answer(place, answersTo(task, seeing.seen()).at(-1) ?? '')
      })
    } catch (error) {
      update(lesson, { problem: `The solution could not be played. ${messageOf(error)}` })
    } finally {
      if (!left.signal.aborted) update(lesson, { busy: undefined })
    }
  }

  noteOpened(lesson.id)
  if (code) openDraft(lesson.id, code.start)
  stopOtherDraft()
  playground.wire.clear()
  const stopRuns = useBuild.subscribe((now, before) => {
    if (now.ran !== before.ran || now.starting !== before.starting) onRun(now)
  })
  const ready = applyScene(lesson.scene).then(() => {
    if (!left.signal.aborted) seeing = startSeeing(facts, () => (timer ??= setTimeout(judge, JUDGE_MS)))
    judge()
  })

  const visit: Visit = {
    lesson,
    answer,
    solve,
    settled: () => ready.then(() => probing?.done).then(judge),
    leave() {
      judge()
      left.abort()
      stopRuns()
      seeing?.stop()
      seeing = undefined
      openDraft()
      update(lesson, { busy: undefined })
      useVisit.setState({ visit: undefined })
    },
  }
  useVisit.setState({ visit })
  return visit
}
