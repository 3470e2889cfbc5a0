// Keeps tokens, keys and the private parts of addresses out of exports and links.
// A text that shows one is left out whole: a mask might miss an escaped copy, and what surrounds it can give it away.

import { createListeners } from './listeners.ts'

export const LEFT_OUT = '(left out: it may hold a secret)'

/** For a text that may have come from any server or provider. */
export const ANY_ORIGIN = '*'

/** Parts of an address that are the same for everybody. */
const COMMON_PART = /^(mcp|sse|api|v\d+(beta)?|openai|http|stream|true|false|.{0,2})$/i
/** A token that was cut short is found by its pieces. */
const PIECE = 8
/** A text with more readings than this is too deeply escaped to be sure of. */
const MAX_READINGS = 64

const character = (digits: string, radix = 16) => String.fromCharCode(parseInt(digits, radix))

/** Each undoes one layer of escaping: of JSON, of a URL, or of HTML. */
export const DECODERS = [
  (text: string) =>
    text.replace(
      /\\(?:u([\da-f]{4})|x([\da-f]{2})|([\\bfnrt]))/gi,
      (_, long?: string, short?: string, letter?: string) =>
        letter ? (letter === '\\' ? letter : ' ') : character(long ?? short ?? ''),
    ),
  (text: string) => text.replace(/%([\da-f]{2})/gi, (_, digits: string) => character(digits)),
  (text: string) =>
    text.replace(/&(?:#x([\da-f]+)|#(\d+)|([a-z]+));/gi, (_, hex?: string, decimal?: string, name?: string) =>
      name ? (name === 'amp' ? '&' : ' ') : character(hex ?? decimal ?? '', hex ? 16 : 10),
    ),
]

/** Letter case and punctuation are ignored, since they are what escaping and quoting change. */
export const lettersOf = (text: string) => text.toLowerCase().replace(/[^a-z\d]+/g, '')

function readingsOf(text: string) {
  const readings = new Set([text])
  for (const reading of readings) {
    if (readings.size > MAX_READINGS) return undefined
    for (const decode of DECODERS) readings.add(decode(reading))
  }
  return [...readings].map(lettersOf)
}

/** The secret in hexadecimal, and in base64 at each of the three offsets at which it can start. */
function encodingsOf(secret: string) {
  const bytes = [...new TextEncoder().encode(secret)]
  const base64 = [0, 1, 2].map((offset) =>
    btoa('\0'.repeat(offset) + String.fromCharCode(...bytes)).slice(
      Math.ceil((offset * 4) / 3),
      Math.floor(((offset + bytes.length) * 4) / 3),
    ),
  )
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')
  return [hex, ...base64].map(lettersOf).filter(({ length }) => length >= 6)
}

export type Secrets = ReturnType<typeof createSecrets>

/** Nothing is ever forgotten, since the logs outlive a connection. */
export function createSecrets() {
  const everywhere = new Set<string>()
  /** A short part of an address may be an ordinary word, so it counts only in that origin's own traffic. */
  const byOrigin = new Map<string, Set<string>>()

  const { announce, subscribe } = createListeners()

  function addToken(token?: string) {
    if (!token) return
    const letters = lettersOf(token)
    for (const sign of [letters, ...encodingsOf(token)]) everywhere.add(sign)
    for (let at = 0; at + PIECE <= letters.length; at += PIECE) everywhere.add(letters.slice(at, at + PIECE))
    announce()
  }

  function addUrl({ origin, pathname, search, hash }: URL) {
    const own = byOrigin.get(origin) ?? new Set()
    byOrigin.set(origin, own)
    const values = (search + hash).split(/[?&#]/).map((pair) => pair.replace(/^[^=]*=(?=[^=])/, ''))
    for (const part of [...pathname.split('/'), ...values].filter((each) => !COMMON_PART.test(each)))
      for (const sign of [...(readingsOf(part) ?? [lettersOf(part)]), ...encodingsOf(part)])
        (sign.length < PIECE ? own : everywhere).add(sign)
    announce()
  }

  function showIn(text: string, origin = '') {
    const local = [...byOrigin].flatMap(([each, own]) => (origin === each || origin === ANY_ORIGIN ? [...own] : []))
    const signs = [...everywhere, ...local]
    if (signs.length === 0 || text === '') return false
    return readingsOf(text)?.some((reading) => signs.some((sign) => reading.includes(sign))) ?? true
  }

  /** A copy without the texts that show a secret. The fields in `keep` hold only our own words. */
  function omitFrom<T>(value: T, keep: string[] = [], origin?: string): T {
    const json = JSON.stringify(value, (field, each: unknown) =>
      typeof each === 'string' && !keep.includes(field) && showIn(each, origin) ? LEFT_OUT : each,
    )
    return JSON.parse(json) as T
  }

  return { addToken, addUrl, showIn, omitFrom, subscribe }
}
