import { gzipSync } from 'node:zlib'
import { button, result, traffic } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'

/** In gzipped bytes. To stay within them, load late whatever the first screen doesn't need. */
const BUDGET = { startPage: 30_000, firstScreen: 320_000, firstResult: 4_300_000 }

async function expectWithin(budget: number, urls: Iterable<string>) {
  const files = await Promise.all(
    [...new Set(urls)]
      .filter((url) => url.startsWith('http'))
      .map(async (url) => ({ url, bytes: gzipSync(await (await fetch(url)).arrayBuffer()).length })),
  )
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0)
  const listing = files.sort((a, b) => b.bytes - a.bytes).map(({ url, bytes }) => `${bytes} ${url}`)
  expect(total, ['Gzipped bytes, against the budget:', ...listing].join('\n')).toBeLessThanOrEqual(budget)
  expect(total, 'a total far below the budget has missed files, or calls for a lower one').toBeGreaterThan(budget / 2)
}

test(
  'the first screen and the first result stay within their download budgets',
  { tag: '@data' },
  async ({ page, context }) => {
    const requested: string[] = []
    context.on('request', (request) => requested.push(request.url()))
    const release = await holdPostgres(page)

    await page.goto('./#/explore')
    await expect(button(page, 'Call')).toBeVisible()
    await expect(traffic(page)).toContainText('tools/list')
    // The start page needs index.html alone, as start.spec.ts shows.
    const html = await (await fetch(page.url())).arrayBuffer()
    expect(gzipSync(html).length).toBeLessThanOrEqual(BUDGET.startPage)
    // The page's own list leaves out what the Postgres worker fetches.
    const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
    await expectWithin(BUDGET.firstScreen, [page.url(), ...loaded])

    release()
    await button(page, 'Call').click()
    await expect(result(page)).toContainText('Success')
    await expectWithin(BUDGET.firstResult, requested)
  },
)
