/** What an address says: `#/view?name=value&…`. */
export interface Link {
  view: string
  params: Record<string, string>
}

export const LINK_LIMIT = 16_000
/** A link without `v` is of this version. */
const VERSION = '1'

/** Its message is fit to show. */
export class LinkError extends Error {}

/** Links go on slides, so only what would be misread is escaped. */
const escape = (text: string) => text.replace(/[%&#+\p{Cc}]|\s$/gu, encodeURIComponent)

function unescape(text: string) {
  // A form encoder escapes the braces and writes a space as +. In JSON written by hand, + is a plus.
  const spaced = /^%7B/i.test(text) ? text.replaceAll('+', ' ') : text
  return spaced.replace(/%[0-7][\da-f]|(%[89a-f][\da-f])+/gi, (escaped) => {
    try {
      return decodeURIComponent(escaped)
    } catch {
      return escaped // as in LIKE '%dead%'
    }
  })
}

export function formatLink({ view, params }: Link): string {
  const query = Object.entries(params).map(([name, value]) => `${name}=${escape(value)}`)
  return `#/${view}${query.length > 0 ? '?' : ''}${query.join('&')}`
}

export function parseLink(hash: string): Link {
  if (hash.length > LINK_LIMIT) throw new LinkError(`It is longer than ${LINK_LIMIT.toLocaleString('en')} characters.`)
  const [, view = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? []
  const word = (text: string) => unescape(text).trim().toLowerCase()
  const pairs = query
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [name = '', ...value] = pair.split('=')
      return [word(name), unescape(value.join('='))] as const
    })
  const { v = VERSION, ...params } = Object.fromEntries(pairs)
  if (v.trim() !== VERSION) throw new LinkError('It was made by another version of the playground.')
  return { view: word(view).replace(/\/$/, ''), params }
}
