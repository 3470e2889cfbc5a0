import type { Expected } from './grade.ts'
import type { Oracle } from './oracle.ts'
import { QUESTIONS, word, type QuestionKind, type Subjects } from './questions.ts'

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
  expected(oracle: Oracle): Promise<Expected>
  /** Counts the rows that the task adds to. It must grow by exactly one, though the first reply is lost. */
  written?(oracle: Oracle): Promise<number>
  /** Set when even a competent model must say, on the generic server, that it can't. */
  beyond?: 'sql'
}

interface Definition<Kind extends QuestionKind, Row> extends Pick<Task, 'skill' | 'beyond'> {
  question: Kind
  /** Selects every possible filling of the question's blanks. */
  subjects: string
  expected(oracle: Oracle, subjects: Row): Promise<Expected> | Expected
  written?(oracle: Oracle, subjects: Row): Promise<number>
}

export const defineTask = <Kind extends QuestionKind>(
  id: string,
  {
    skill,
    beyond,
    question,
    expected,
    written,
    subjects: candidates,
  }: Definition<Kind, Subjects<Kind> & { meant: string }>,
) => ({
  id,
  skill,
  /** The question with its blanks still open. */
  pattern: QUESTIONS[question] as string,
  /** On data that offers no subject for it, there is no task. */
  async draw(oracle: Oracle): Promise<Task | undefined> {
    const subjects = await oracle.draw<Subjects<Kind> & { meant: string }>(id, candidates)
    if (!subjects) return undefined
    return {
      id,
      skill,
      beyond,
      question: word(question, subjects),
      expected: async (oracle) => expected(oracle, subjects),
      written: written && ((oracle) => written(oracle, subjects)),
    }
  },
})
