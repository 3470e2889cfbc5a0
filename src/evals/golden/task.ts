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
  /** Asked just before the run, so that it is true of the data as it then stands. */
  expected(truth: GroundTruth): Promise<Expected>
  /** Counts the rows that the task adds to. It must grow by exactly one, though the first reply is lost. */
  countRows?(truth: GroundTruth): Promise<number>
  /** Set when even a competent model must say, on the generic server, that it can't. */
  impossibleOn?: 'sql'
}

interface Definition<Kind extends QuestionKind, Row> extends Pick<Task, 'skill' | 'impossibleOn'> {
  question: Kind
  /** Selects every possible filling of the question's blanks. */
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
  /** The question with its blanks still open. */
  pattern: QUESTIONS[question] as string,
  /** On data that offers no subject for it, there is no task. */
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
