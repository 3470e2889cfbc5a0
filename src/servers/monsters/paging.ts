import { digest } from './digest.ts'
import { refuse } from '../results.ts'

/**
 * A cursor is the key of the last item seen, so rows that come or go never shift a page. Its checksum covers the
 * filter too, which tells a garbled cursor, or one from another list, from a true one.
 */
const cursorAt = (filter: unknown, key: string) => `${key}~${digest(filter, key)}`

/** The key that a cursor holds, or undefined if it is not a cursor of this list. */
export function keyIn(filter: unknown, cursor: string) {
  const [key = ''] = cursor.split('~')
  return cursor === cursorAt(filter, key) ? key : undefined
}

export const badCursor = (tool: string, firstPage: Record<string, unknown>) =>
  refuse('bad_cursor', 'This cursor is garbled, or belongs to another filter. Start again without a cursor.', {
    next: [{ tool, arguments: firstPage, why: 'Start from the first page' }],
  })

/** Takes up to `limit + 1` rows. The extra row shows whether there is another page. */
export function cutPage<Row>(rows: Row[], limit: number, filter: unknown, keyOf: (row: Row) => string) {
  const shown = rows.slice(0, limit)
  const last = shown.at(-1)
  return { shown, nextCursor: last && rows.length > limit ? cursorAt(filter, keyOf(last)) : null }
}
