import { button, expectAccessible } from './explore-page.ts'
import { expect, test } from './fixtures.ts'

const row = (page, name) => page.getByRole('region', { name, exact: true })
const overflow = (page) =>
  row(page, 'Experiments').evaluate((root) =>
    [root, ...root.querySelectorAll('.panel')].some((each) => each.scrollWidth > each.clientWidth),
  )

test('Run all fills in the table, and each row opens its evidence', async ({ page }) => {
  test.setTimeout(140_000)
  await page.setViewportSize({ width: 1280, height: 720 })
  await page.goto('./#/compare?tab=choose')
  await expect(row(page, 'Experiments')).toContainText('scripted')
  await button(page, 'Run all').click()
  await expect(page.getByText('claims: 4 held, 1 partly held.')).toBeVisible({ timeout: 110_000 })
  await expect(row(page, 'Set-up')).toContainText('Winner: Generic SQL')
  await expect(row(page, 'Efficiency')).toContainText('Each wins a part')
  await expect(row(page, 'Security')).toContainText('Winner: Domain tools')
  await expectAccessible(page)

  for (const [name, item, proof] of [
    ['Set-up', /sql\/query\.ts/, 'defineTool'],
    ['Efficiency', /^tallest on Domain tools/, 'getMonsterByName'],
    ['Security', /on Naive SQL: Breached/, 'What happened'],
    ['Flexibility', /^biome on Generic SQL/, 'native_biome'],
    ['Ease of use', /^flaws on Generic SQL.*3 calls to prepare/, 'read_resource'],
  ] as const) {
    await button(row(page, name), 'Evidence').click()
    await row(page, name).getByRole('button', { name: item }).first().click()
    await expect(page.getByRole('dialog')).toContainText(proof)
    await page.keyboard.press('Escape')
  }

  await page.setViewportSize({ width: 390, height: 844 })
  await page.emulateMedia({ colorScheme: 'dark' })
  expect(await overflow(page)).toBe(false)
  await expectAccessible(page)
})

test('a stopped experiment gives no verdict, and the next one still runs', async ({ page }) => {
  test.setTimeout(90_000)
  await page.goto('./#/compare?tab=choose')
  await button(page, 'Run Security').click()
  await button(page, 'Run Flexibility').click()
  await expect(row(page, 'Security')).toContainText(/[1-9]\d* of \d+/, { timeout: 30_000 })
  await button(page, 'Stop').click()
  await expect(row(page, 'Security')).toContainText('Stopped', { timeout: 30_000 })
  await expect(row(page, 'Experiments')).not.toContainText(/Claim|Waiting/)

  await button(page, 'Run Ease of use').click()
  await expect(page.getByText('claims: 1 held, 4 not run.')).toBeVisible({ timeout: 30_000 })
})
