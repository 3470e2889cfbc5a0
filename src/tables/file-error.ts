import { truncate } from '../db/limited-rows.ts'

/** `place` is "line 12" of a file, or "row 12" of a table that a dump made. */
export const fileError = (file: string, place: string, problem: string) => new Error(`${file}, ${place}: ${problem}`)

export const quoted = (cell: string) => JSON.stringify(truncate(cell, 40))

export function countLineBreaks(text: string, from: number, to: number) {
  let count = 0
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) count++
  return count
}
