import { structuredPatch } from 'diff'
import { isJson, jsonLines } from '../../ui/json-lines.ts'

export const DIFF_LIMITS = { characters: 300_000, changedLines: 1500 }

/** Returns diff hunks, whose lines start with "+", "-" or a space. Undefined if the frames exceed DIFF_LIMITS. */
export function diffFrames(before: string, after: string): string[][] | undefined {
  if (before === after) return []
  if (Math.max(before.length, after.length) > DIFF_LIMITS.characters) return undefined
  const options = { context: 2, maxEditLength: DIFF_LIMITS.changedLines }
  return structuredPatch('', '', layOut(before), layOut(after), '', '', options)?.hunks.map(({ lines }) => lines)
}

function layOut(text: string): string {
  if (!isJson(text)) return text && `${text}\n`
  return Array.from(
    jsonLines(text),
    ({ depth, tokens }) => `${' '.repeat(Math.min(depth, 14))}${tokens.map((token) => token.text).join('')}\n`,
  ).join('')
}
