import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build } from 'rolldown'
import { expect, onTestFinished, test } from 'vitest'
import { mustMatch, mustReplace } from '../../src/plugins/patch.ts'
import { withoutPGliteAssets } from '../../src/plugins/without-pglite-assets.ts'

test('a patch changes every match, and takes a string literally', () => {
  expect(mustReplace('a1 a2', /a(\d)/g, 'b$1', 'lib.js')).toBe('b1 b2')
  expect(mustReplace('f(.) f(x) f(.)', 'f(.)', 'g', 'lib.js')).toBe('g f(x) g')
  expect(mustMatch('a1 a2', /a(\d)/g, 'lib.js').map(([, digit]) => digit)).toEqual(['1', '2'])
})

test('a patch that matches nothing names the text and the pattern', () => {
  expect(() => mustReplace('a1', /b\d/g, '', 'lib.js')).toThrow('Nothing in lib.js matches /b\\d/g.')
  expect(() => mustMatch('abc', 'a.c', 'lib.js')).toThrow('Nothing in lib.js matches a.c.')
})

test('the build fails when PGlite names its engine in a way that the patch misses', async () => {
  const root = mkdtempSync(join(tmpdir(), 'patch-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  mkdirSync(join(root, '@electric-sql/pglite'), { recursive: true })
  const input = join(root, '@electric-sql/pglite/index.js')
  async function bundle(code) {
    writeFileSync(input, code)
    return (await build({ input, plugins: [withoutPGliteAssets()], write: false })).output[0].code
  }

  expect(await bundle('fetch(new URL("./pglite.wasm",import.meta.url))')).toContain('self.location.href')
  await expect(bundle('fetch(new URL(`./pglite.wasm`, import.meta.url))')).rejects.toThrow('Nothing in PGlite')
})
