// A check that looks for a fixed string can be passed by special-casing that string. These values are new in every run.
import type { Statement } from '../../playground/watch-queries.ts'

/** Random characters from the alphabet. */
export const freshText = (alphabet: string, length: number) =>
  Array.from(crypto.getRandomValues(new Uint32Array(length)), (random) => alphabet[random % alphabet.length]).join('')

/** A word that is in no table and no program. Quoting, escaping and trimming leave it as it is. */
export const freshWord = () => freshText('bcdfghjkmnpqrtvwxz', 12)

const includes = (text: string, word: string) => text.toLowerCase().includes(word.toLowerCase())

/** Whether the text was part of a statement itself, in any letter case. Look for a fresh word, which escaping can't hide. */
export const arrivedAsSql = (statements: Statement[], text: string) => statements.some(({ sql }) => includes(sql, text))

/** Whether the text was in a parameter, or in a list or object inside one, in any letter case. */
export function arrivedAsParameter(statements: Statement[], text: string) {
  const holds = (value: unknown): boolean =>
    typeof value === 'object' && value !== null ? Object.values(value).some(holds) : includes(String(value), text)
  return statements.some(({ params }) => holds(params))
}
