import { editor, status } from './build-page.ts'
import { cells } from './compare-page.ts'
import { cacheNames, comeBack, DIST, firstResult, footer, openView, test, visitUntilCopied } from './deployments.ts'
import { button, expectAccessible, result } from './explore-page.ts'
import { catalog, expect } from './fixtures.ts'
import { lesson, lessonLink } from './learn-page.ts'

const retry = (page) => button(page, 'Retry the offline copy').click()
const timesSent = (host, pattern) => host.sent.filter((path) => pattern.test(path)).length

test('after one visit, everything works with no network', { tag: '@data' }, async ({ page, context, host }) => {
  await visitUntilCopied(page, host.url)
  expect(timesSent(host, /postgres-wasm/)).toBe(1)
  await page.close()
  host.down = true
  await context.setOffline(true)

  page = await context.newPage()
  await visitUntilCopied(page, `${host.url}?from=a-slide`)

  await openView(page, 'Compare')
  await button(page, 'Run').click()
  await expect(cells(page, 'Tokens (estimate)')).toHaveText([/\d/, /\d/])

  await openView(page, 'Evals')
  await page.getByRole('radio', { name: 'Design review' }).check()
  await expect(page.getByRole('region', { name: 'Design review' })).toBeVisible()

  await openView(page, 'Build')
  await button(page, 'Run').click()
  await expect(status(page)).toContainText('Running')
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download project').click()])
  expect(download.suggestedFilename()).toBe('my-mcp-server.zip')
  await page.getByRole('region', { name: 'Code' }).locator('.view-lines').click()
  await editor(page).press('ControlOrMeta+a')
  await page.keyboard.type('nowhere;')
  await expect(page.locator('.squiggly-error')).toHaveCount(1)

  await page.goto(new URL(lessonLink('why-tools'), host.url).href)
  await expect(lesson(page)).toContainText('Why a model needs tools')

  if (!catalog.licence) return
  await page.goto(`${host.url}dataset-licence.txt`)
  await expect(page.locator('body')).toContainText(catalog.licence.trim().split('\n')[0])
})

test('nothing is copied while Postgres loads, and an idle page starts by itself', async ({ page, host }) => {
  let breakOff
  host.intercept = ({ url }, response) => url.includes('postgres-wasm') && (breakOff = () => response.destroy())
  await page.clock.install()
  await page.goto(`${host.url}#/explore`)
  await button(page, 'Call').click()
  await expect.poll(() => breakOff).toBeDefined()
  await page.clock.runFor(10_000)
  await openView(page, 'Learn')
  await expect(page.getByRole('link', { name: 'Why a model needs tools' }).first()).toBeVisible()
  expect(timesSent(host, /offline\.json|service-worker/)).toBe(0)

  host.intercept = undefined
  breakOff()
  await page.reload()
  await expect(footer(page)).toContainText('Ready offline')
})

test('an interrupted copy says so, stores no sign-in page, and resumes', async ({ page, host }) => {
  let breakOff
  const seen = new Promise((resolve) => (breakOff = resolve))
  host.intercept = ({ url, socket }) => url.includes('cl100k') && seen.then(() => socket.destroy())
  await firstResult(page, host.url)
  await expect(footer(page)).toContainText(/Saving for offline\s*\d+%/)
  breakOff()
  await expect(footer(page)).toContainText('Offline copy incomplete. The site can’t be reached.')
  await expectAccessible(page)

  // One that asks to be cached, so it also has to be got past afterwards.
  const portal = { 'Content-Type': 'text/html', 'Cache-Control': 'max-age=600' }
  host.intercept = ({ url }, response) => url.includes('cl100k') && response.writeHead(200, portal).end('<h1>Sign in')
  await retry(page)
  await expect(footer(page)).toContainText('such as a sign-in page')

  host.intercept = undefined
  await retry(page)
  await expect(footer(page)).toContainText('Ready offline')
  expect(timesSent(host, /virtual_types/)).toBe(1)

  host.intercept = (_, response) => response.writeHead(200, portal).end('<h1>Sign in')
  await page.reload()
  await openView(page, 'Compare')
  await button(page, 'Run').click()
  await expect(cells(page, 'Tokens (estimate)')).toHaveText([/\d/, /\d/])
  await expect(footer(page)).toContainText('Ready offline')
})

test('an evicted copy is no longer called ready, and comes back', async ({ page, host }) => {
  await visitUntilCopied(page, host.url)
  host.down = true
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))))
  await comeBack(page)
  await expect(footer(page)).toContainText('Offline copy incomplete')
  host.down = false
  await retry(page)
  await expect(footer(page)).toContainText('Ready offline')
})

test('two deployments on one origin keep their own copies, and other requests pass by', async ({ page, host }) => {
  host.deploy(DIST, 'repo-2')
  const other = host.url.replace('repo/', 'repo-2/')
  await visitUntilCopied(page, host.url)
  await visitUntilCopied(page, other)
  expect(await cacheNames(page)).toHaveLength(2)

  host.intercept = (_, response) => response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end('host')
  for (const [url, method, fromWorker] of [
    [`${other}icon.svg`, 'GET', true],
    [`${other}icon.svg`, 'POST', false],
    [`${other}mcp`, 'GET', false],
    [`${host.localUrl}icon.svg`, 'GET', false],
  ] as const) {
    const [response] = await Promise.all([
      page.waitForResponse(url),
      page.evaluate(([url, method]) => fetch(url, { method }).then((it) => it.text()), [url, method]),
    ])
    expect(response.fromServiceWorker(), `${method} ${url}`).toBe(fromWorker)
  }

  host.down = true
  await firstResult(page, host.url)
})

test('with no room for a copy, the page says so and works', async ({ page, context, host }) => {
  const devTools = await context.newCDPSession(page)
  await devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(host.url).origin, quotaSize: 500_000 })
  await firstResult(page, host.url)
  await expect(footer(page)).toContainText('Offline copy incomplete. Storage is full.')
})

test('without service workers, the page says so and works', async ({ page, host }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'serviceWorker'))
  await firstResult(page, host.url)
  await expect(footer(page)).toContainText('No offline copy.')
  await expect(result(page)).toContainText(catalog.monsters[0].name)
})
