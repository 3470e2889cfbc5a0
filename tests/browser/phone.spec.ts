import { button, expectAccessible, traffic } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'
import { touchFaults } from './touch-faults.ts'
import { tour } from './tour.ts'

test.use({ hasTouch: true, viewport: { width: 390, height: 844 }, reducedMotion: 'reduce' })

test('at 390 px no view scrolls sideways, has a small target, makes iOS zoom or troubles axe', async ({ page }) => {
  await tour(page, async (stop) => {
    expect.soft(await page.evaluate(touchFaults), stop).toEqual([])
    // A phone has layouts of its own.
    await test.step(stop, () => expectAccessible(page))
  })
})

test('Traffic’s count is whole, and so is the message when Share fails to load', async ({ page }) => {
  await holdPostgres(page)
  await page.route(/ShareDialog.*\.js$/, (route) => route.abort())
  await page.goto('./#/explore')
  const count = traffic(page).getByTitle('Exchanges, and the size')
  await expect(count).toContainText('kB')
  expect(await count.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0)

  await button(page, 'Share').click()
  const message = page.getByRole('dialog').getByRole('alert')
  await expect(message).toContainText('could not be downloaded')
  await expect(message).toBeInViewport({ ratio: 1 })
  await button(page, 'Close').click()
  await expect(message).toBeHidden()
})
