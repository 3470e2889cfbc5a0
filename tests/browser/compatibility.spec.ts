import { readdirSync, readFileSync } from 'node:fs'
import { parse } from 'acorn'
import { DIST } from './deployments.ts'
import { expect, test } from './fixtures.ts'

test('an old browser is told so, by a script that it can parse, and the app never starts', async ({ page }) => {
  const [check] = /(?<=<script>)[^]*?(?=<\/script>)/.exec(readFileSync(`${DIST}/index.html`, 'utf8'))!
  expect(() => parse(check, { ecmaVersion: 5 })).not.toThrow()

  await page.addInitScript(() => Reflect.deleteProperty(AbortSignal, 'any'))
  await page.goto('./', { waitUntil: 'commit' })
  await expect(page.locator('body')).toContainText(/too old.*Safari or iOS 17\.5/)
  await expect(page.locator('script[src], #root')).toHaveCount(0)
})

test('Jekyll would drop no file of the site', () => {
  const paths = readdirSync(DIST, { recursive: true, encoding: 'utf8' })
  expect(paths.filter((path) => /(^|[\\/])[_.#~]/.test(path))).toEqual(['.nojekyll'])
})
