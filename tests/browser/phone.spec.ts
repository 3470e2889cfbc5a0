import { expectAccessible } from './explore-page.ts'
import { expect, test } from './fixtures.ts'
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
