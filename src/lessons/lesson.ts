import type { Miss } from './expect.ts'
import type { Catalog } from './facts.ts'
import type { ProbeLab } from './probe.ts'
import type { Scene, Step } from './scene.ts'
import type { Seen } from './seen.ts'

/** Judged again whenever something happens, until it passes. `false` is "not yet"; a miss says what is off. */
export interface WatchTask {
  label: string
  /** The place of a task that has to pass first, in this visit or an earlier one. */
  after?: number
  watch(seen: Seen): boolean | Miss
}

/** A short question, answered in the panel. Letter case, spaces, quotes and its own words make no difference. */
export interface AnswerTask {
  label: string
  /** Offered in place of a text field. */
  options?: string[]
  /** Every answer that is true of what was seen. None, while there is nothing to read it from. */
  answers(seen: Seen): (string | number | undefined)[]
  /** Where to read it, to follow "Expected": "the number of rows on the query span". */
  source: string
}

/** Tried on the learner's server after each Run. It passes unless it throws, as `expect` and `fail` do. */
export interface ProbeTask {
  label: string
  probe(lab: ProbeLab): Promise<void>
}

export type Task = WatchTask | AnswerTask | ProbeTask

/** Labels and hints are Markdown. They, the scene and the steps may hold `{{placeholders}}`. */
export interface LessonPlan {
  scene: Scene
  tasks: Task[]
  hints: string[]
  /** A coding lesson needs none: its solution.ts is run first. Answers are filled in after the last step. */
  solution?: Step[]
  /** Placeholders of the lesson's own, beside those of `factsOf`. */
  facts?(catalog: Catalog): Record<string, string>
}

export interface Question {
  ask: string
  /** Exactly one is right. */
  options: { text: string; why: string; right?: true }[]
}

export interface ChapterPlan {
  title: string
  questions: Question[]
}

export const defineLesson = (lesson: LessonPlan) => lesson
export const defineChapter = (chapter: ChapterPlan) => chapter
