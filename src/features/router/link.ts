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

const join = ({ view, params }: Link, write: (value: string) => string) => {
  const query = Object.entries(params).map(([name, value]) => `${name}=${write(value)}`)
  return `#/${view}${query.length > 0 ? '?' : ''}${query.join('&')}`
}

/** For the address bar. The last parameter gives way if the link would be too long to open again. */
export function formatLink({ view, params }: Link): string {
  const hash = join({ view, params }, escape)
  // The browser adds escapes of its own, and they count when the link is opened.
  if (new URL(hash, 'https://example.org').hash.length <= LINK_LIMIT) return hash
  return formatLink({ view, params: Object.fromEntries(Object.entries(params).slice(0, -1)) })
}

/** 32-bit FNV-1a. It tells of accidents, and is no signature. */
function checksum({ view, params }: Link) {
  let sum = 0x811c9dc5
  for (const byte of new TextEncoder().encode(JSON.stringify([view, params]))) sum = Math.imul(sum ^ byte, 0x01000193)
  return (sum >>> 0).toString(36)
}

/** Chat apps take these for markup, or for the end of a sentence. */
const escapeAll = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*~_]|[.-]$/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`)

/** For sending. The checksum comes first, so that it is still there when the end is cut off. */
export function sealLink(link: Link): string {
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

/** What a message leaves stuck to the end of a link. The browser has escaped some of it. */
const STUCK = /([.,;:!?)\]>'"*_~\s]|%20|%22|%3E)$/i

export function parseLink(hash: string): Link {
  if (hash.length > LINK_LIMIT) throw new LinkError(`It is longer than ${LINK_LIMIT.toLocaleString('en')} characters.`)
  for (let peeled = 0; ; peeled++) {
    const { version, sum, link } = split(hash)
    if (version === VERSION && (sum === undefined || sum === checksum(link))) return link
    if (peeled < 4 && STUCK.test(hash)) hash = hash.replace(STUCK, '')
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
