import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { afterAll, expect, test } from 'vitest'
import { serveSite } from '../../src/cli/site.ts'

const root = mkdtempSync(join(tmpdir(), 'site-'))
const folder = join(root, 'dist')
const packed = gzipSync('packed')
mkdirSync(folder)
writeFileSync(join(folder, 'index.html'), '<h1>Hello</h1>')
writeFileSync(join(folder, 'data.gz'), packed)
writeFileSync(join(root, 'outside.txt'), 'not part of the site')
const site = await serveSite(folder, { base: '/some/repo/' })

afterAll(async () => {
  await site.close()
  rmSync(root, { recursive: true })
})

test('serves the page under its path, on loopback', async () => {
  expect(site.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/some\/repo\/$/)
  expect(await (await fetch(`${site.url}?from=slide`)).text()).toBe('<h1>Hello</h1>')
})

test.each(['/index.html', 'missing.js', '..%2Foutside.txt', '%2e%2e/outside.txt', '%'])(
  '%s is not found',
  async (path) => {
    expect((await fetch(new URL(path, site.url))).status).toBe(404)
  },
)

test('hands over a .gz file as it is', async () => {
  expect(Buffer.from(await (await fetch(`${site.url}data.gz`)).arrayBuffer())).toEqual(packed)
})

test('says what to do when there is no build', () => {
  expect(() => serveSite(root)).toThrow('Run "npm run build" first')
})

test('fails when the port is taken', async () => {
  await expect(serveSite(folder, { port: Number(new URL(site.url).port) })).rejects.toThrow('EADDRINUSE')
})
