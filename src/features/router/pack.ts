import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate'
import { z } from 'zod'
import { parseJson } from '../../host/json.ts'
import { LinkError, type Link } from './link.ts'

export const UNPACKED_LIMIT = 100_000
/** Deflate expands at most a thousandfold, so a zip bomb is caught after about 250 kB. */
const CHUNK_BYTES = 256

/** Base64 in letters and digits alone, since chat apps read its other signs as markup. `Z0` is `Z`, and so on. */
const ESCAPED = 'Z+/'
const toLetters = (bytes: Uint8Array) =>
  btoa(strFromU8(bytes, true))
    .replaceAll('=', '')
    .replace(/[Z+/]/g, (sign) => `Z${ESCAPED.indexOf(sign)}`)
const fromLetters = (text: string) =>
  strToU8(atob(text.replace(/Z(\d)/g, (_, place: string) => ESCAPED.charAt(Number(place)))), true)

/** Compresses link parameters. Returns undefined if they are too large for `unpack`. */
export function pack(params: Link['params']): string | undefined {
  const bytes = strToU8(JSON.stringify(params))
  return bytes.length > UNPACKED_LIMIT ? undefined : toLetters(deflateSync(bytes, { level: 9 }))
}

function inflate(packed: Uint8Array) {
  const decoder = new TextDecoder('utf-8', { fatal: true })
  let [text, size] = ['', 0]
  const inflater = new Inflate((chunk, last) => {
    size += chunk.length
    if (size > UNPACKED_LIMIT) throw new LinkError(`It unpacks to more than ${UNPACKED_LIMIT / 1000} kB.`)
    text += decoder.decode(chunk, { stream: !last })
  })
  for (let at = 0; at < packed.length; at += CHUNK_BYTES)
    inflater.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length)
  return text
}

export function unpack(text: string): Link['params'] {
  try {
    return z.record(z.string(), z.string()).parse(parseJson(inflate(fromLetters(text))))
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError('Its packed part is damaged. Ask for the link again.')
  }
}
