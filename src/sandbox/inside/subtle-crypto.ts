// Chromium gives a worker without an origin no `crypto.subtle`. This is the part of it that a server needs to verify
// a JWT and to sign its own state: ES256 and HMAC-SHA-256.
import { p256 } from '@noble/curves/nist.js'
import { concatBytes, equalBytes } from '@noble/curves/utils.js'
import { hmac } from '@noble/hashes/hmac.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { base64url } from 'jose'
import { CodeError } from '../problem.ts'

type Algorithm = string | { name: string; hash?: Algorithm; namedCurve?: string }
type Key = ReturnType<typeof keyOf>

const UNCOMPRESSED_POINT = Uint8Array.of(4)

const nameOf = (algorithm?: Algorithm) => (typeof algorithm === 'object' ? algorithm.name : algorithm)?.toUpperCase()
const usesSha256 = (algorithm: Algorithm) => typeof algorithm === 'object' && nameOf(algorithm.hash) === 'SHA-256'

const bytesOf = (data: BufferSource) =>
  ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data)

function keyOf(type: KeyType, algorithm: Algorithm, usages: KeyUsage[], bytes: Uint8Array) {
  return { [Symbol.toStringTag]: 'CryptoKey', type, algorithm, usages, bytes }
}

function unsupported(): never {
  throw new CodeError(
    "The sandbox's crypto.subtle has only SHA-256, HMAC with it, and the verifying of ES256. A downloaded project has all.",
  )
}

const subtle = {
  digest: async (algorithm: Algorithm, data: BufferSource) =>
    nameOf(algorithm) === 'SHA-256' ? sha256(bytesOf(data)).buffer : unsupported(),

  async importKey(format: KeyFormat, data: unknown, algorithm: Algorithm, _extractable: boolean, usages: KeyUsage[]) {
    if (format === 'raw' && nameOf(algorithm) === 'HMAC' && usesSha256(algorithm))
      return keyOf('secret', { name: 'HMAC', hash: { name: 'SHA-256' } }, usages, bytesOf(data as BufferSource).slice())
    const { crv, x, y, d } = data as JsonWebKey
    if (nameOf(algorithm) !== 'ECDSA' || crv !== 'P-256' || !x || !y || d) unsupported()
    return keyOf('public', algorithm, usages, concatBytes(UNCOMPRESSED_POINT, base64url.decode(x), base64url.decode(y)))
  },

  sign: async (_algorithm: Algorithm, key: Key, data: BufferSource) => hmac(sha256, key.bytes, bytesOf(data)).buffer,

  async verify(algorithm: Algorithm, key: Key, signature: BufferSource, data: BufferSource) {
    if (key.type === 'secret') return equalBytes(hmac(sha256, key.bytes, bytesOf(data)), bytesOf(signature))
    if (!usesSha256(algorithm)) unsupported()
    // Web Crypto takes either of the two forms that every ECDSA signature has.
    return signature.byteLength === 64 && p256.verify(bytesOf(signature), bytesOf(data), key.bytes, { lowS: false })
  },
}

export const subtleCrypto = new Proxy(subtle, {
  get: (target, name) =>
    Reflect.get(target, name) ?? (name === 'then' || typeof name === 'symbol' ? undefined : unsupported),
}) as unknown as SubtleCrypto
