import fc from 'fast-check'
import { deflateSync } from 'fflate'
import { expect, test } from 'vitest'
import { LINK_LIMIT, parseLink } from '../../src/features/router/link.ts'
import { hashToShare } from '../../src/features/share/link.ts'
import { UNPACKED_LIMIT, unpack } from '../../src/features/router/pack.ts'

function open(hash) {
  const { view, params } = parseLink(new URL(hash, 'https://example.org').hash)
  return { view, params: params.z === undefined ? params : unpack(params.z) }
}

const awkward = fc.constantFrom(...'%&#+=?;. "\\\n\r_*~()!-27BaZ{\uFEFF\uD800'.split(''), '&amp;', '%7B')
const text = fc.oneof(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), fc.string({ unit: awkward }))
const link = fc.record({ view: fc.constantFrom('explore', 'build'), params: fc.record({ tool: text, code: text }) })
const SEEDED = { seed: 6, numRuns: 200 }
const call = { view: 'explore', params: { server: 'sql', tool: 'query', args: '{"sql":"SELECT 1"}' } }
const code = { view: 'build', params: { code: 'console.log("hello")\n'.repeat(100) } }

test('a short link is readable, and a long one is packed', () => {
  expect(hashToShare(call)).toMatch(
    /^#\/explore\?v=1-\w+&server=sql&tool=query&args=%7B%22sql%22%3A%22SELECT%201%22%7D$/,
  )
  expect(hashToShare(code)).toMatch(/^#\/build\?v=1-\w+&z=[A-Za-z\d]{20,150}$/)
})

test('any text comes back, from a link with nothing that a chat app takes for markup or punctuation', () => {
  fc.assert(
    fc.property(link, (link) => {
      const hash = hashToShare(link)
      expect(hash).toMatch(/^#\/[a-z]+\?[A-Za-z\d%&=.-]+[A-Za-z\d=]$/)
      expect(open(hash)).toEqual(link)
    }),
    SEEDED,
  )
})

test('a link that is cut anywhere after its version says so', () => {
  fc.assert(
    fc.property(link, fc.nat(), (link, place) => {
      const hash = hashToShare(link).replace(/=$/, '')
      const from = hash.indexOf('v=1-') + 4
      expect(() => open(hash.slice(0, from + (place % (hash.length - from))))).toThrow('cut off or changed')
    }),
    SEEDED,
  )
})

test.each([call, code])('a $view link survives what is harmless, and names what is not', (link) => {
  const hash = hashToShare(link)
  for (const harmless of [`${hash}.`, `${hash}),`, `${hash}>`, hash.replaceAll('&', '&amp;'), decodeURI(hash)])
    expect(open(harmless)).toEqual(link)
  for (const mangled of [hash.toLowerCase(), `${hash.slice(0, -8)}…`, `${hash.slice(0, -8)} ${hash.slice(-8)}`])
    expect(() => open(mangled)).toThrow('cut off or changed')
  expect(() => open(hash.replace('v=1', 'v=2'))).toThrow('another version')
})

test('what could not be opened again makes no link', () => {
  const sized = (code) => hashToShare({ view: 'build', params: { code } })
  const largest = 'a'.repeat(UNPACKED_LIMIT - '{"code":""}'.length)
  expect(open(sized(largest)).params.code).toBe(largest)
  expect(sized(`${largest}a`)).toBeUndefined()
  expect(sized(fc.sample(fc.uuid(), { seed: 1, numRuns: LINK_LIMIT / 8 }).join())).toBeUndefined()
})

test.each([
  ['a bomb', `{"code":"${'a'.repeat(10_000_000)}"}`, 'more than 100 kB'],
  ['not JSON', 'hello', 'damaged'],
  ['not text', '{"code":{"a":1}}', 'damaged'],
])('a packed part that is %s is refused', (_, unpacked, reason) => {
  const base64 = Buffer.from(deflateSync(Buffer.from(unpacked))).toString('base64')
  const z = base64.replace(/[Z+/]/g, (sign) => `Z${'Z+/'.indexOf(sign)}`)
  expect(() => open(`#/build?z=${z}`)).toThrow(reason)
})
