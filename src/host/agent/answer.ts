import { isRecord } from '../json.ts'
import type { ModelTool } from './model.ts'

/** A final answer, as a value that can be compared. One name is a set of one. */
export type Answer =
  | { is: 'number'; number: number }
  | { is: 'names'; names: string[] }
  /** What was asked about does not exist, or nothing matches. */
  | { is: 'none' }
  | { is: 'cant' }

/** The host's own tool, which no server sees. It has one field, because small models leave optional ones out. */
export const ANSWER_TOOL: ModelTool = {
  name: 'final_answer',
  description:
    'Give your final answer as a bare value: one number, or names separated by commas, ' +
    'or "none" (no such thing), or "cant" (the tools cannot tell you or do it).',
  inputSchema: { type: 'object', properties: { answer: { type: 'string' } }, required: ['answer'] },
}

export const answerCall = (answer: Answer) => ({ name: ANSWER_TOOL.name, args: { answer: showAnswer(answer) } })

export const namesAnswer = (names: string[]): Answer => (names.length > 0 ? { is: 'names', names } : { is: 'none' })

const NUMBER = /^(-?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,14})(?:\.\d+)?)\.?( ?[a-z%].*)?$/
const namesIn = (text: string) => text.split(/, and |[,;\n]/).flatMap((name) => name.trim() || [])

/** Reads the answer tool's arguments, or says what is wrong with them. Models also send a number or a list. */
export function readAnswer(args: unknown): Answer | { is: 'invalid'; problem: string } {
  const values = [isRecord(args) ? args.answer : undefined].flat()
  const text = values.every((value) => ['string', 'number'].includes(typeof value)) ? values.join(', ').trim() : ''
  const [, number, unit] = NUMBER.exec(text) ?? []
  if (unit) return { is: 'invalid', problem: 'Give the number alone, with no unit.' }
  if (number) return { is: 'number', number: Number(number.replaceAll(',', '')) }
  const word = nameKey(text).replace("'", '')
  if (word === 'none' || word === 'cant') return { is: word }
  const names = namesIn(text)
  return names.length > 0 ? { is: 'names', names } : { is: 'invalid', problem: '"answer" must hold the answer.' }
}

/** The form in which names are compared: without regard to letter case, spacing or a closing full stop. */
export const nameKey = (name: string) =>
  name.normalize('NFKC').toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ').trim().replace(/\.$/, '')

/** Names may come in any order, but none may be missing or added. */
export function sameAnswer(a: Answer, b: Answer) {
  const keysOf = (answer: Answer) => new Set(namesIn(showAnswer(answer)).map(nameKey))
  const [first, second] = [keysOf(a), keysOf(b)]
  return first.size === second.size && [...first].every((name) => second.has(name))
}

export function showAnswer(answer: Answer) {
  if (answer.is === 'number') return String(answer.number)
  if (answer.is === 'names') return answer.names.join(', ')
  return answer.is === 'none' ? 'none' : "can't"
}
