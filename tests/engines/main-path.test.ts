import { mkdirSync, writeFileSync } from 'node:fs'
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { loadDataset } from '../../src/dataset/load.ts'
import { serveSite, type Site } from '../../src/cli/site.ts'
import type { Driver } from './driver.ts'
import { launchFirefox } from './firefox.ts'
import { launchWebKit } from './webkit.ts'

const [{ name, habitat, biome }] = (await loadDataset(process.env.DATASET)).monsters

// The tests are the steps of one visit, in order.
let site: Site, page: Driver

const region = (label) => `[aria-label="${label}"]`
const textOf = (selector) =>
  expect.poll(() => page.evaluate('return document.querySelector(arguments[0])?.textContent ?? ""', selector))
const countOf = (selector) =>
  expect.poll(() => page.evaluate('return document.querySelectorAll(arguments[0]).length', selector))
const go = (hash) => page.evaluate('location.hash = arguments[0]', hash)
const click = (xpath) => vi.waitFor(() => page.click(xpath), { timeout: 30_000, interval: 100 })
const press = (label) => click(`//*[self::button or self::label or self::a][normalize-space()="${label}"]`)

async function call(outcome) {
  await press('Call')
  await textOf(region('Result')).toContain(outcome)
}

describe('Firefox', () => mainPath(launchFirefox, 'test-results/firefox'))
describe.runIf(process.platform === 'linux')('WebKit', () => mainPath(launchWebKit, 'test-results/webkit'))

function mainPath(launch: () => Promise<Driver>, shots: string) {
  beforeAll(async () => {
    mkdirSync(shots, { recursive: true })
    site = await serveSite(process.env.DIST || 'dist', { port: Number(process.env.PORT || 0), base: '/some/repo/' })
    page = await launch()
    // Under a name of its own, since the service worker knows 127.0.0.1 for a developer's machine.
    await page.goto(`${site.url.replace('127.0.0.1', 'venue.localhost')}#/explore`)
    return () => page.close()
  })

  afterEach(async ({ task }) => {
    writeFileSync(`${shots}/${task.name}.png`, await page.screenshot())
    expect(await page.takeErrors()).toEqual([])
  })

  afterAll(() => site?.close())

  test('one click calls the domain server', () => call(biome))

  test('the SQL server answers over HTTP', async () => {
    await click('//button[starts-with(normalize-space(), "Connection")]')
    await press('Streamable HTTP')
    await press('Generic SQL')
    await call(name)
    await textOf(region('Traffic')).toContain('HTTP')
  })

  test('the older revision keeps a session over HTTP', async () => {
    await go('/explore?server=monsters&revision=2025-11-25&transport=http')
    await textOf(region('Traffic')).toContain('initialize')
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
    await countOf(region('Code')).toBeGreaterThan(0)
    await press('Run')
    await textOf(region('Code')).toContain('Running')
    await click('//*[@aria-label="Request"]//input[@aria-required]')
    await page.typeOver(name)
    await call(habitat)
  })

  test('Monaco marks a type error', async () => {
    await click('//*[@aria-label="Code"]//*[@class="view-line"]')
    await page.typeOver('nowhere;')
    await countOf('.squiggly-error').toBe(1)
  })

  test('a coding lesson checks its solution', async () => {
    await go('/learn?lesson=first-tool')
    await press('Show solution')
    await press('Use the solution')
    await textOf(region('Lesson')).toContain('Lesson complete')
  })

  test('the demo makes its first call', async () => {
    await press('Present')
    await countOf(region('Scenes')).toBe(1)
    await page.press('ArrowRight')
    await textOf('main').toContain('supportedVersions')
  })

  test('with the site gone, a reload still gives a result', async () => {
    await go('/explore?server=monsters')
    await textOf('footer.credits').toContain('Ready offline')
    await site.close()
    await page.reload()
    await call(biome)
  })
}
