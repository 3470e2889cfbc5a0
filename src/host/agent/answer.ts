import { isRecord } from '../json.ts'
import type { ModelTool } from './model.ts'

/** A final answer, as a value that can be compared. One name is a set of one. */
export type Answer =
  | { is: 'number'; number: number }
  | { is: 'names'; names: string[] }
  /** What was asked about does not exist, or nothing matches. */
  | { is: 'none' }
  | { is: 'cant' }

/** The host's own tool. Its arguments are an `Answer`, and no server sees them. */
export const ANSWER_TOOL: ModelTool = {
  name: 'final_answer',
  description:
    'Give your final answer. is: "number", "names" (one or more, spelt as in the results), ' +
    '"none" (no such thing) or "cant" (the tools cannot tell you or do it).',
  inputSchema: {
    type: 'object',
    properties: {
      is: { type: 'string', enum: ['number', 'names', 'none', 'cant'] },
      number: { type: 'number' },
      names: { type: 'array', items: { type: 'string' } },
    },
    required: ['is'],
  },
}

export const namesAnswer = (names: string[]): Answer => (names.length > 0 ? { is: 'names', names } : { is: 'none' })

/** Reads the answer tool's arguments, or says what is wrong with them. Small models quote numbers and omit brackets. */
export function readAnswer(args: unknown): Answer | { is: 'invalid'; problem: string } {
  const { is, number, names } = isRecord(args) ? args : {}
  const invalid = (problem: string) => ({ is: 'invalid' as const, problem })
  const kind = typeof is === 'string' && is.toLowerCase().replace(/\W/g, '')
  if (kind === 'none' || kind === 'cant') return { is: kind }
  if (kind === 'number') {
    const value = typeof number === 'string' && number.trim() ? Number(number) : number
    if (typeof value === 'number' && Number.isFinite(value)) return { is: 'number', number: value }
    return invalid('"number" must be one number, with no unit.')
  }
  if (kind !== 'names') return invalid('"is" must be "number", "names", "none" or "cant".')
  const list = [names].flat()
  if (list.every((name): name is string => typeof name === 'string' && name.trim() !== '')) return namesAnswer(list)
  return invalid('"names" must be a list of names.')
}

/** The form in which names are compared: without regard to letter case, spacing or a closing full stop. */
export const nameKey = (name: string) =>
  name.normalize('NFKC').toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ').trim().replace(/\.$/, '')

/** Names may come in any order, but none may be missing or added. */
export function sameAnswer(a: Answer, b: Answer) {
  if (a.is === 'number' && b.is === 'number') return a.number === b.number
  if (a.is !== 'names' || b.is !== 'names') return a.is === b.is
  const [first, second] = [new Set(a.names.map(nameKey)), new Set(b.names.map(nameKey))]
  return first.size === second.size && [...first].every((name) => second.has(name))
}

export function showAnswer(answer: Answer) {
  if (answer.is === 'number') return String(answer.number)
  if (answer.is === 'names') return answer.names.join(', ')
  return answer.is === 'none' ? 'none' : "can't"
}
