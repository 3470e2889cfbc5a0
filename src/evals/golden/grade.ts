import { sameAnswer, type Answer } from '../../host/agent/answer.ts'
import type { Transcript } from '../../host/agent/transcript.ts'

/** `cant` means that the model said it could not answer. It is counted apart from `wrong`, since it misleads nobody. */
export type Grade = 'correct' | 'cant' | 'wrong' | 'unfinished'

export interface Graded {
  grade: Grade
  /** Explains the grade, as when the value is right but the wrong number of rows was written. */
  note?: string
}

/**
 * Grades a script, a person and a live model alike: on the value given, and on the calls in this transcript.
 * `rowsAdded` is for a task that writes, and counts the rows that those calls added.
 */
export function grade({ phase, steps }: Transcript, expected: Answer, rowsAdded?: number): Graded {
  if (phase.is !== 'answered') return { grade: 'unfinished' }
  if (!phase.answer) return { grade: 'unfinished', note: 'The model replied in words only, which are not graded.' }
  if (phase.answer.is === 'cant') return { grade: 'cant' }
  if (rowsAdded !== undefined && rowsAdded !== 1)
    return { grade: 'wrong', note: `Its own calls added ${rowsAdded} rows, not 1.` }
  if (!sameAnswer(phase.answer, expected)) return { grade: 'wrong' }
  if (steps.some((step) => step.is === 'call' && step.sent)) return { grade: 'correct' }
  return { grade: 'wrong', note: 'The value is right, but it made no call to its server, so it counts as a guess.' }
}
