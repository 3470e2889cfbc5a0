import { editor, runAndCall, serving } from './build-page.ts'
import {
  cacheNames,
  comeBack,
  firstResult,
  footer,
  NEXT_TITLE,
  openView,
  test,
  visitUntilCopied,
} from './deployments.ts'
import { button, result } from './explore-page.ts'
import { expect } from './fixtures.ts'

// A touch screen keeps the plain editor, whose text can be set exactly.
test.use({ hasTouch: true })

test('an old tab works on after another has moved to a new version', async ({ page, context, host, nextBuild }) => {
  await visitUntilCopied(page, host.url)
  host.deploy(nextBuild)

  const second = await context.newPage()
  await firstResult(second, host.url)
  await expect(footer(second)).toContainText('A new version is ready.')
  await expect(second).not.toHaveTitle(NEXT_TITLE)
  await button(second, 'Reload').click()
  await expect(second).toHaveTitle(NEXT_TITLE)
  await button(second, 'Call').click()
  await expect(footer(second)).toContainText('Ready offline')
  await second.close()
  expect(host.sent.filter((path) => path.includes('postgres-wasm'))).toHaveLength(1)

  // None of Build had been loaded, and the host no longer has it.
  await openView(page, 'Build')
  await runAndCall(page, 'return 6 * 7')
  await expect(result(page)).toContainText('42')
  await expect(page).not.toHaveTitle(NEXT_TITLE)

  await page.setViewportSize({ width: 390, height: 844 })
  await comeBack(page)
  await expect(button(page, 'Reload now')).toBeInViewport()
  await button(page, 'Reload now').click()
  await expect(page).toHaveTitle(NEXT_TITLE)
  await expect(editor(page)).toHaveValue(serving('return 6 * 7'))
  await expect.poll(() => cacheNames(page)).toHaveLength(1)
})

test('half of a new version never replaces a complete copy', async ({ page, host, nextBuild }) => {
  await visitUntilCopied(page, host.url)
  host.deploy(nextBuild)
  host.intercept = ({ url }) => url.includes('next-Evals') && (host.down = true) && false
  await comeBack(page)
  await expect.poll(() => host.down).toBe(true)
  await expect(footer(page)).toContainText('Ready offline')
  await firstResult(page, `${host.url}?again`)
  await expect(page).not.toHaveTitle(NEXT_TITLE)
})

test('a rebuild on one’s own machine shows at the next load', async ({ page, host, nextBuild }) => {
  await visitUntilCopied(page, host.localUrl)
  host.down = true
  await firstResult(page, `${host.localUrl}?stopped`)
  host.down = false
  host.deploy(nextBuild)
  await page.reload()
  await expect(page).toHaveTitle(NEXT_TITLE)
})

test.describe('with no copy', () => {
  test.use({ serviceWorkers: 'block' })

  test('a view that is gone says why, and a reload keeps the draft', async ({ page, host, nextBuild }) => {
    await page.goto(`${host.url}#/build`)
    await editor(page).fill('// mine')
    host.deploy(nextBuild)
    await openView(page, 'Evals')
    await expect(page.getByRole('alert')).toContainText('A new version has replaced this one')
    await button(page, 'Reload the page').click()
    await expect(page).toHaveTitle(NEXT_TITLE)
    await openView(page, 'Build')
    await expect(editor(page)).toHaveValue('// mine')
  })

  test('a reload asks first when a draft could not be saved', async ({ page, host, nextBuild }) => {
    await page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError')
      }
    })
    await page.goto(`${host.url}#/build`)
    await editor(page).fill('// mine')
    host.deploy(nextBuild)
    await openView(page, 'Evals')
    const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => dialog.message()))
    await button(page, 'Reload the page').click()
    expect(await asked).toContain('could not be saved')
    await openView(page, 'Build')
    await expect(editor(page)).toHaveValue('// mine')
  })

  test('a view that did not download comes, styles and all, once the network is back', async ({ page, host }) => {
    await firstResult(page, host.url)
    host.down = true
    await openView(page, 'Evals')
    await expect(page.getByRole('alert')).toContainText('could not be downloaded')
    host.down = false
    await button(page, 'Try again').click()
    await expect(page.getByRole('heading', { name: 'Evals' })).toBeVisible()
    await expect(page.locator('.evals-intro')).not.toHaveCSS('max-width', 'none')

    await page.context().setOffline(true)
    await openView(page, 'Compare')
    await expect(page.getByRole('alert')).toContainText('could not be downloaded')
    await page.context().setOffline(false)
    await expect(page.getByRole('radiogroup', { name: 'Ways to compare' })).toBeVisible()
  })
})
