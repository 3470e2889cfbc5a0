import type { DraftObject } from './draft.ts'
import { type ParseFailure, failureAt, parseDraft } from './parse-draft.ts'

/** Only unreadable text is refused. Whether the arguments fit the schema is for the server to say. */
export function readArgs(text: string): { is: 'ok'; args: Record<string, unknown> } | ParseFailure {
  const read = readDraft(text)
  return read.is === 'ok' ? { is: 'ok', args: JSON.parse(text.trim() || '{}') } : read
}

export function readDraft(source: string): { is: 'ok'; draft: DraftObject } | ParseFailure {
  const text = source.replace(/^\uFEFF/, '').trimEnd()
  const read = parseDraft(text || '{}')
  if (read.is === 'bad') return read
  if (read.draft instanceof Map) return { is: 'ok', draft: read.draft }
  return failureAt(text, text.search(/\S/), 'the arguments must be an object, such as {"key": "value"}.')
}
