/** A parsed URL hash: `#/view?name=value&…`. */
export interface Link {
  view: string
  params: Record<string, string>
}

export const LINK_LIMIT = 16_000
/** A link without `v` is of this version. */
const VERSION = '1'

/** An error whose message is written for the user. */
export class LinkError extends Error {}

/** Links must stay readable on slides, so only characters that would be misparsed are escaped. */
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

const join = ({ view, params }: Link, write: (value: string) => string) => {
  const query = Object.entries(params).map(([name, value]) => `${name}=${write(value)}`)
  return `#/${view}${query.length > 0 ? '?' : ''}${query.join('&')}`
}

/** Formats a link for the address bar. Parameters are dropped from the end until it is short enough to open again. */
export function formatLink({ view, params }: Link): string {
  const hash = join({ view, params }, escape)
  // The browser adds escapes of its own, and they count when the link is opened.
  if (new URL(hash, 'https://example.org').hash.length <= LINK_LIMIT) return hash
  return formatLink({ view, params: Object.fromEntries(Object.entries(params).slice(0, -1)) })
}

/** 32-bit FNV-1a. It detects accidental damage, and is not a signature. */
function checksum({ view, params }: Link) {
  let sum = 0x811c9dc5
  for (const byte of new TextEncoder().encode(JSON.stringify([view, params]))) sum = Math.imul(sum ^ byte, 0x01000193)
  return (sum >>> 0).toString(36)
}

/** Also escapes the characters that chat apps treat as markup or as the end of a sentence. */
const escapeAll = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*~_]|[.-]$/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`)

/** Formats a link for sharing. The checksum comes first, so that it survives when the end is cut off. */
export function formatShareLink(link: Link): string {
  const v = Object.keys(link.params).length > 0 ? `${VERSION}-${checksum(link)}` : VERSION
  return join({ view: link.view, params: { v, ...link.params } }, escapeAll)
}

function split(hash: string) {
  const [, view = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? []
  const word = (text: string) => unescape(text).trim().toLowerCase()
  const pairs = query
    .replaceAll('&amp;', '&')
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [name = '', ...value] = pair.split('=')
      return [word(name), unescape(value.join('='))] as const
    })
  const { v = VERSION, ...params } = Object.fromEntries(pairs)
  const [version, sum] = v.trim().toLowerCase().split('-')
  return { version, sum, link: { view: word(view).replace(/\/$/, ''), params } }
}

/** Punctuation from the surrounding message that can end up in a pasted link. The browser escapes some of it. */
const TRAILING_PUNCTUATION = /([.,;:!?)\]>'"*_~\s]|%20|%22|%3E)$/i

export function parseLink(hash: string): Link {
  if (hash.length > LINK_LIMIT) throw new LinkError(`It is longer than ${LINK_LIMIT.toLocaleString('en')} characters.`)
  for (let stripped = 0; ; stripped++) {
    const { version, sum, link } = split(hash)
    if (version === VERSION && (sum === undefined || sum === checksum(link))) return link
    if (stripped < 4 && TRAILING_PUNCTUATION.test(hash)) hash = hash.replace(TRAILING_PUNCTUATION, '')
    else if (version && version !== VERSION) throw new LinkError('It was made by another version of the playground.')
    else throw new LinkError('It was cut off or changed on its way here. Copy the whole link, or ask for it again.')
  }
}

/** A parameter that must be one of a few words, in any letter case. */
export function oneOf<T extends string>(name: string, value: string, allowed: readonly T[]): T {
  const found = allowed.find((option) => option === value.trim().toLowerCase())
  if (found) return found
  throw new LinkError(`Its ${name} is “${value.slice(0, 40)}”, but must be ${allowed.join(' or ')}.`)
}
