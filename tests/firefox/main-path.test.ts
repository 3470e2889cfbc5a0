import { mkdirSync } from 'node:fs'
import type { Browser, Page } from 'puppeteer-core'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { loadDataset } from '../../src/dataset/load.ts'
import { serveSite, type Site } from '../../src/cli/site.ts'
import { launchFirefox } from './launch.ts'

const SHOTS = 'test-results/firefox'
const [{ name, habitat, biome }] = (await loadDataset(process.env.DATASET)).monsters

// The tests are the steps of one visit, in order.
let site: Site, browser: Browser, page: Page
const errors: unknown[] = []

const region = (label) => `[aria-label="${label}"]`
const textOf = (selector) => expect.poll(() => page.$eval(selector, (it) => it.textContent))
const go = (hash) => page.evaluate((to) => void (location.hash = to), hash)
const press = (label) =>
  page.locator(`::-p-xpath(//*[self::button or self::label or self::a][normalize-space()="${label}"])`).click()

async function call(outcome) {
  await press('Call')
  await textOf(region('Result')).toContain(outcome)
}

async function selectAll() {
  const modifier = process.platform === 'darwin' ? 'Meta' : 'Control'
  await page.keyboard.down(modifier)
  await page.keyboard.press('a')
  await page.keyboard.up(modifier)
}

beforeAll(async () => {
  mkdirSync(SHOTS, { recursive: true })
  site = await serveSite(process.env.DIST || 'dist', { port: Number(process.env.PORT || 0), base: '/some/repo/' })
  browser = await launchFirefox()
  console.log(await browser.version())
  page = await browser.newPage()
  page.on('pageerror', (error) => errors.push(error))
  // Under a name of its own, since the service worker knows 127.0.0.1 for a developer's machine.
  await page.goto(site.url.replace('127.0.0.1', 'venue.localhost'))
})

afterEach(async ({ task }) => {
  await page.screenshot({ path: `${SHOTS}/${task.name}.png` })
  expect(errors.splice(0)).toEqual([])
})

afterAll(async () => {
  await browser?.close()
  await site?.close()
})

test('one click calls the domain server', () => call(biome))

test('the SQL server answers over HTTP', async () => {
  await page.locator('[popovertarget]').click()
  await press('Streamable HTTP')
  await page.keyboard.press('Escape')
  await press('Generic SQL')
  await call(name)
  await textOf(region('Traffic')).toContain('HTTP')
})

test('the older revision keeps a session over HTTP', async () => {
  await go('/explore?server=monsters&revision=2025-11-25&transport=http')
  await textOf('[popovertarget]').toContain('2025-11-25')
  await call(biome)
})

test('Stop ends an endless query, and the next one works', async () => {
  const query = (sql) => go(`/explore?server=sql&tool=query&args=${encodeURIComponent(JSON.stringify({ sql }))}`)
  await query('WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n')
  await call('No result after')
  await press('Stop')
  await textOf(region('Result')).toContain('Stopped')
  await query("SELECT 'still ' || 'here'")
  await call('still here')
})

test('Compare gives two right answers', async () => {
  await press('Compare')
  await press('Run')
  await textOf(region('Score card')).toMatch(/Correct.*Correct.*cl100k/)
})

test('code runs in the sandbox, and its tool answers', async () => {
  await press('Build')
  await page.waitForSelector(region('Code'))
  await press('Run')
  await textOf(region('Code')).toContain('Running')
  await page.locator(`${region('Request')} input[aria-required]`).fill(name)
  await call(habitat)
})

test('Monaco marks a type error', async () => {
  await page.locator(`${region('Code')} .monaco-editor:has(.view-line)`).click()
  await selectAll()
  await page.keyboard.type('nowhere;')
  await expect.poll(() => page.$$eval('.squiggly-error', (all) => all.length)).toBe(1)
})

test('a coding lesson checks its solution', async () => {
  await go('/learn?lesson=first-tool')
  await press('Show solution')
  await press('Use the solution')
  await textOf(region('Lesson')).toContain('Lesson complete')
})

test('the demo makes its first call', async () => {
  await press('Present')
  await page.waitForSelector(region('Scenes'))
  await page.keyboard.press('ArrowRight')
  await textOf('main').toContain('supportedVersions')
})

test('with the site gone, a reload still gives a result', async () => {
  await go('/explore?server=monsters')
  await textOf('footer.credits').toContain('Ready offline')
  await site.close()
  await page.reload()
  await call(biome)
})
