import { applyEdits, format, modify } from 'jsonc-parser'
import type { Exchange } from '../../host/exchange.ts'

const MAX_FORMATTED = 50_000
let resent = 0

/** The request, formatted for editing. Its new id is a string, so it can't collide with the client's numeric ids. */
export function withFreshId({ kind, request }: Exchange): string {
  if (kind === 'stray') return request.text
  const text =
    kind === 'request' ? applyEdits(request.text, modify(request.text, ['id'], `resend-${++resent}`, {})) : request.text
  return text.length > MAX_FORMATTED
    ? text
    : applyEdits(text, format(text, undefined, { tabSize: 2, insertSpaces: true }))
}
