import { LINK_LIMIT, formatShareLink, type Link } from '../router/link.ts'
import { pack } from '../router/pack.ts'

/** Up to this length, a readable link is preferred to a shorter, compressed one. */
const READABLE = 300

/** The part from `#` on, fit for chat apps and QR readers. Undefined if the link could not be opened again. */
export function hashToShare({ view, params }: Link): string | undefined {
  const z = pack(params)
  if (z === undefined) return undefined
  const packed = formatShareLink({ view, params: { z } })
  // Half of a surrogate pair has no percent-escape.
  const plain = Object.values(params).some((value) => /\p{Cs}/u.test(value))
    ? packed
    : formatShareLink({ view, params })
  const best = plain.length <= Math.max(READABLE, packed.length) ? plain : packed
  return best.length > LINK_LIMIT ? undefined : best
}
