import { createRequestStateCodec } from '@modelcontextprotocol/server'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { subtleCrypto } from '../../src/sandbox/inside/subtle-crypto.ts'

const HMAC = { name: 'HMAC', hash: 'SHA-256' }
const ES256 = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }

test('the sandbox’s crypto.subtle agrees with the real one', async () => {
  const real = crypto.subtle
  const { privateKey, publicKey } = await real.generateKey(ES256, true, ['sign', 'verify'])
  const key = await subtleCrypto.importKey('jwk', await real.exportKey('jwk', publicKey), ES256, true, ['verify'])
  const hashes = async (subtle, secret, data) =>
    [
      await subtle.digest('SHA-256', data),
      await subtle.sign('HMAC', await subtle.importKey('raw', secret, HMAC, false, ['sign']), data),
    ].map((bytes) => new Uint8Array(bytes))

  const agrees = fc.asyncProperty(fc.uint8Array({ minLength: 1 }), fc.uint8Array(), async (secret, data) => {
    expect(await hashes(subtleCrypto, secret, data)).toEqual(await hashes(real, secret, data))
    const signature = await real.sign(ES256, privateKey, data)
    expect(await subtleCrypto.verify(ES256, key, signature, data)).toBe(true)
    expect(await subtleCrypto.verify(ES256, key, signature, Uint8Array.of(...data, 1))).toBe(false)
    expect(await subtleCrypto.verify(ES256, key, secret, data)).toBe(false)
  })
  await fc.assert(agrees, { seed: 1, numRuns: 12 })
  await expect(subtleCrypto.digest('SHA-512', new Uint8Array())).rejects.toThrow('A downloaded project')
  expect(() => subtleCrypto.generateKey(ES256, true, ['sign'])).toThrow('A downloaded project')
})

test('the SDK can sign request state with it', async () => {
  vi.stubGlobal('crypto', { subtle: subtleCrypto })
  onTestFinished(() => void vi.unstubAllGlobals())
  const [codec, other] = ['a', 'b'].map((letter) => createRequestStateCodec({ key: letter.repeat(32) }))
  const state = await codec.mint({ id: 1 })
  expect(await codec.verify(state, {} as any)).toEqual({ id: 1 })
  await expect(other.verify(state, {} as any)).rejects.toThrow('mac')
})
