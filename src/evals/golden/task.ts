import type { Expected } from './grade.ts'
import type { GroundTruth } from './ground-truth.ts'
import { QUESTIONS, fillQuestion, type QuestionKind, type Subjects } from './questions.ts'

export type Skill =
  | 'look-up'
  | 'filter'
  | 'paging'
  | 'search'
  | 'comparison'
  | 'several hops'
  | 'awkward name'
  | 'write'
  | 'no domain tool'

export interface Task {
  id: string
  skill: Skill
  question: string
  /** Called just before the attempt, so that the answer matches the current data. */
  expected(truth: GroundTruth): Promise<Expected>
  /**
   * For a task that writes: counts the rows. The count must grow by exactly one, although the first reply is dropped.
   */
  countRows?(truth: GroundTruth): Promise<number>
  /** Set when the generic server can't do the task, so that "can't" is the expected answer there. */
  impossibleOn?: 'sql'
}

interface Definition<Kind extends QuestionKind, Row> extends Pick<Task, 'skill' | 'impossibleOn'> {
  question: Kind
  /** SQL that selects every candidate for the question's placeholders. */
  subjects: string
  expected(truth: GroundTruth, subjects: Row): Promise<Expected> | Expected
  countRows?(truth: GroundTruth, subjects: Row): Promise<number>
}

export const defineTask = <Kind extends QuestionKind>(
  id: string,
  {
    skill,
    impossibleOn,
    question,
    expected,
    countRows,
    subjects: candidates,
  }: Definition<Kind, Subjects<Kind> & { meant: string }>,
) => ({
  id,
  skill,
  /** The question with its placeholders unfilled. */
  pattern: QUESTIONS[question] as string,
  /** Picks a subject and builds the task. Undefined if the data has no suitable subject. */
  async draw(truth: GroundTruth): Promise<Task | undefined> {
    const subjects = await truth.draw<Subjects<Kind> & { meant: string }>(id, candidates)
    if (!subjects) return undefined
    return {
      id,
      skill,
      impossibleOn,
      question: fillQuestion(question, subjects),
      expected: async (truth) => expected(truth, subjects),
      countRows: countRows && ((truth) => countRows(truth, subjects)),
    }
  },
})
