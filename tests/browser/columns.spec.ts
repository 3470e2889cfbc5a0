import { expect, holdPostgres, test } from './fixtures.ts'

test('a side column follows the pointer and the arrow keys, and never pushes the page sideways', async ({ page }) => {
  await holdPostgres(page)
  await page.goto('./#/explore')
  const splitter = page.getByRole('separator', { name: 'Width of the traffic' })
  const position = async () => (await splitter.boundingBox())!.x
  await expect(page.getByRole('region', { name: 'Traffic' })).toBeVisible()
  const start = await position()

  await splitter.hover()
  await page.mouse.down()
  await page.mouse.move(start - 100, 400, { steps: 3 })
  await page.mouse.up()
  await expect.poll(position).toBeCloseTo(start - 100, -1)

  await splitter.press('ArrowRight')
  await expect.poll(position).toBeGreaterThan(start - 90)

  await splitter.press('End')
  await page.getByRole('separator', { name: 'Width of the list' }).press('End')
  await expect(page.getByRole('button', { name: 'Call', exact: true })).toBeInViewport()
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0)
})
