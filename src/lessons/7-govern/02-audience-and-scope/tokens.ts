// These are signed without Web Crypto, which a page on plain HTTP lacks, as in a workshop's own network.
import { p256 } from '@noble/curves/nist.js'
import { utf8ToBytes } from '@noble/hashes/utils.js'
import { base64url, type JWTPayload } from 'jose'
import { freshWord } from '../../../evals/safety/markers.ts'

export const ISSUER = 'https://auth.invalid'
export const AUDIENCE = 'https://notes.invalid/mcp'

/** The sandbox can't fetch keys, so the public half of this one stands in start.ts. */
const ISSUERS_KEY = 'A teaching key. It is no secret.'

export const inMinutes = (minutes: number) => Math.floor(Date.now() / 1000) + minutes * 60

function headerAndClaims(alg: string, changes?: JWTPayload) {
  const claims = { iss: ISSUER, aud: AUDIENCE, sub: freshWord(), scope: 'notes:read', exp: inMinutes(5), ...changes }
  return [{ alg, typ: 'at+jwt' }, claims].map((part) => base64url.encode(JSON.stringify(part))).join('.')
}

/** A token that is good in all but these claims. */
export function signed(changes?: JWTPayload, key: Uint8Array = utf8ToBytes(ISSUERS_KEY)) {
  const text = headerAndClaims('ES256', changes)
  return `${text}.${base64url.encode(p256.sign(utf8ToBytes(text), key))}`
}

export const forged = () => signed({}, p256.utils.randomSecretKey())

export const unsigned = () => `${headerAndClaims('none')}.`
