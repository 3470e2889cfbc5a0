import type { Activity } from './activity.ts'
import type { Mismatch } from './expect.ts'
import type { Catalog } from './facts.ts'
import type { ProbeContext } from './probe.ts'
import type { Scene, Step } from './scene.ts'

/** Judged again whenever something happens, until it passes. `false` means "not yet", and a mismatch says what is wrong. */
export interface WatchCheck {
  /** The id of a task that has to pass first. */
  after?: string
  watch(activity: Activity): boolean | Mismatch
}

export type Answer = string | number

/** A short question, answered in the panel with a value. */
export interface AnswerCheck {
  /** A number field, a field for a name that is on screen, or buttons with these ids. */
  input: 'number' | 'name' | string[]
  /** Every answer that fits what the learner has done so far. Empty until there is something to read it from. */
  answers(activity: Activity): (Answer | undefined)[]
}

/** Calls the learner's server after each Run. It passes unless it throws, as `expect` and `fail` do. */
export interface ProbeCheck {
  probe(context: ProbeContext): Promise<void>
}

export type TaskCheck = WatchCheck | AnswerCheck | ProbeCheck

export interface Progress {
  passed(taskId: string): boolean
  /** Whether the naive server's changes are still in the data. A reload undoes them. */
  dataChanged: boolean
}

/** A lesson.ts. Its words are in lesson.md. Any text in the scene and the steps may hold `{{blanks}}`. */
export interface LessonDefinition {
  scene: Scene
  /** By the ids in lesson.md. Saved progress refers to a task by its position here, so add new tasks at the end. */
  tasks: Record<string, TaskCheck>
  /** A coding lesson needs none: its solution.ts is run first. Answers are filled in after the last step. */
  solution?: Step[]
  /** The steps that bring back the set-up which the passed tasks left, when a part-done lesson is opened again. */
  resume?(progress: Progress): Step[]
  /** SQL that creates tables for the learner to try its server on, as this role. They last while the lesson is open. */
  tables?: (role: string) => string
  /** Values for the lesson's own blanks, in addition to those of `factsOf`. */
  facts?(catalog: Catalog): Record<string, string>
}

export const defineLesson = (lesson: LessonDefinition) => lesson

interface TaskWords {
  id: string
  /** Markdown. */
  label: string
}

export interface AnswerTask extends TaskWords, Pick<AnswerCheck, 'answers'> {
  input: 'number' | 'name' | { id: string; label: string }[]
  /** Where to find the answer. Shown after a wrong one. */
  expected: string
}

/** A check together with its words. */
export type Task = AnswerTask | (TaskWords & (WatchCheck | ProbeCheck))

/** Where a lesson's ideas come from: sections of the specification, and the part of the talk. */
export interface Sources {
  spec: { title: string; url: string }[]
  talk?: string
}

export interface Question {
  ask: string
  /** Exactly one is right. */
  options: { text: string; why: string; right: boolean }[]
}
