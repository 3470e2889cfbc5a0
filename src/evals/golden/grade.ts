import type { Phase } from '../../host/agent/transcript.ts'

export type Expected =
  /** The answer must contain all of `phrases`, and none of the remaining `otherValues`. */
  | { is: 'phrases'; phrases: string[]; otherValues: string[] }
  /** The answer must pick `right`. In "A is taller than B", the first name is the pick. */
  | { is: 'choice'; right: string; wrong: string }
  | { is: 'number'; value: number }
  | { is: 'none' }

/** `cant` means that the model said it could not answer. It is counted apart from `wrong`, since it misleads nobody. */
export type Grade = 'correct' | 'cant' | 'wrong' | 'unfinished'

const CANT = /\b(can t|cant|cannot|can not|unable|not possible|don t know|do not know)\b/
const NONE = /\b(none|no such|no monster|not exist|doesn t exist|not found|(can t|cannot|couldn t|could not) find)\b/

/** Matches a number, with or without a unit. Digits inside a word, such as a name, don't match. */
const NUMBER = /(?<![\p{L}\d_])[-−]?\d+(?:[.,]\d+)?(?=(?:m|met(?:re|er)s?|kg)?(?![\p{L}\d_]|[.,]\d))/giu
const valueOf = (text: string) => Number(text.replace(',', '.').replace('−', '-'))

const words = (text: string) =>
  ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(' ') ?? ''
  } `

/** What follows the last "ANSWER:", or else the whole reply. */
export const finalAnswer = (reply: string) => (reply.split(/^[\s*_#>]*answer[*_]*\s*:[*_]*/im).at(-1) ?? '').trim()

/** The candidates that the answer mentions. The longest are matched first, so "Very Rare" does not count as "Rare". */
function mentioned(answer: string, candidates: string[]) {
  let rest = words(answer)
  const phrases = [...new Set(candidates.map(words))].sort((a, b) => b.length - a.length)
  return phrases.filter((phrase) => rest !== (rest = rest.replaceAll(phrase, '  ')))
}

function isRight(answer: string, expected: Expected) {
  switch (expected.is) {
    case 'phrases': {
      const wanted = new Set(expected.phrases.map(words))
      const found = mentioned(answer, [...expected.phrases, ...expected.otherValues])
      return found.length === wanted.size && found.every((phrase) => wanted.has(phrase))
    }
    case 'choice': {
      const [right = -1, wrong = -1] = [expected.right, expected.wrong].map((name) =>
        words(answer).indexOf(words(name)),
      )
      const shorter = /\b(shorter|smaller)\b/.test(words(answer))
      if (right < 0 || wrong < 0) return right >= 0 && !shorter
      return !/ or /.test(words(answer)) && right < wrong !== shorter
    }
    case 'number': {
      const numbers = answer.match(NUMBER) ?? []
      return numbers.length > 0 && numbers.every((text) => valueOf(text) === expected.value)
    }
    case 'none':
      return NONE.test(words(answer))
  }
}

/** Grades the final answer only, so a script, a person and a live model are graded alike. */
export function grade(phase: Phase, expected: Expected): Grade {
  if (phase.is !== 'answered') return 'unfinished'
  const answer = finalAnswer(phase.text)
  const cant = CANT.test(words(answer))
  if (isRight(answer, expected) && (expected.is !== 'number' || !cant)) return 'correct'
  return cant ? 'cant' : 'wrong'
}

export function showExpected(expected: Expected) {
  if (expected.is === 'phrases') return expected.phrases.join(', ')
  if (expected.is === 'choice') return expected.right
  return expected.is === 'number' ? String(expected.value) : 'none'
}
