import type { Answer } from '../../host/agent/answer.ts'
import type { GroundTruth } from './ground-truth.ts'
import { QUESTIONS, fillQuestion, type Question, type QuestionKind, type Subjects } from './questions.ts'

export type Skill =
  | 'look-up'
  | 'filter'
  | 'ranking'
  | 'search'
  | 'comparison'
  | 'several hops'
  | 'awkward name'
  | 'write'
  | 'no domain tool'
  | 'two servers'

export interface Task {
  id: string
  skill: Skill
  question: string
  /** Called just before the attempt, so that the answer matches the current data. */
  expected(truth: GroundTruth): Promise<Answer>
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
  expected(truth: GroundTruth, subjects: Row): Promise<Answer> | Answer
  countRows?(truth: GroundTruth, subjects: Row): Promise<number>
}

export function defineTask<Kind extends QuestionKind>(
  id: string,
  definition: Definition<Kind, Subjects<Kind> & { meant: string }>,
) {
  const { skill, impossibleOn, question: kind, expected, countRows } = definition

  function about(subjects: Question['subjects']): Task {
    const row = subjects as Parameters<typeof expected>[1]
    return {
      id,
      skill,
      impossibleOn,
      question: fillQuestion({ kind, subjects }),
      expected: async (truth) => expected(truth, row),
      countRows: countRows && ((truth) => countRows(truth, row)),
    }
  }

  return {
    id,
    skill,
    kind: kind as QuestionKind,
    /** The question with its placeholders unfilled. */
    pattern: QUESTIONS[kind] as string,
    about,
    /** Picks a subject and builds the task. Undefined if the data has no suitable subject. */
    async draw(truth: GroundTruth) {
      const subjects = await truth.draw<Question['subjects']>(id, definition.subjects)
      return subjects && about(subjects)
    },
  }
}
