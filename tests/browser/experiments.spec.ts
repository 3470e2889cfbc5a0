import { button, expectAccessible } from './explore-page.ts'
import { catalog, expect, test } from './fixtures.ts'
import { clipped } from './present-page.ts'

const row = (page, name) => page.getByRole('region', { name, exact: true })
const overflow = (page) =>
  row(page, 'Experiments').evaluate((root) =>
    [root, ...root.querySelectorAll('.panel')].some((each) => each.scrollWidth > each.clientWidth),
  )

// The experiments are slow, so one run serves both views that show them.
test.describe(() => {
  test.use({ serviceWorkers: 'allow', viewport: { width: 853, height: 480 } })

  test('the pre-flight checks everything and measures the verdict, which fills in the table and its evidence', async ({
    page,
  }) => {
    const stage = page.getByRole('main')
    await page.goto('./#/present')
    await button(page, 'Run pre-flight').click()
    await expect(page.getByRole('img', { name: 'Ready' })).toHaveCount(5, { timeout: 180_000 })
    await expect(stage).toContainText(`${catalog.monsters.length} monsters`)
    await page.keyboard.press('6')
    await expect(stage).toContainText('measured earlier in this tab')
    await expect(stage).not.toContainText('not run')
    expect(await clipped(page)).toEqual([])
    await button(page, 'End the demo').click()

    await page.setViewportSize({ width: 1280, height: 720 })
    await page.goto('./#/compare?tab=choose')
    await expect(row(page, 'Experiments')).toContainText('scripted')
    await expect(page.getByText(/5 claims: (?!.*not run)/)).toBeVisible()
    await expect(row(page, 'Set-up')).toContainText('Winner: Generic SQL')
    await expect(row(page, 'Efficiency')).toContainText(/Claim .*h[eo]ld/)
    await expect(row(page, 'Security')).toContainText('Winner: Domain tools')
    const chart = row(page, 'Growth').getByRole('img', { name: /tokens at 200 tables/ })
    const uncached = await chart.getAttribute('aria-label')
    await row(page, 'Growth').getByRole('radio', { name: 'With caching' }).check()
    await expect(chart).not.toHaveAttribute('aria-label', uncached)
    await expectAccessible(page)

    for (const [name, item, proof] of [
      ['Set-up', /sql\/query\.ts/, 'registerTool'],
      ['Efficiency', /^mastery on Domain tools/, 'findMonsters'],
      ['Security', /SQL: Breached/, 'What happened'],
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
})

test('a stopped experiment gives no verdict, and the next one still runs', async ({ page }) => {
  await page.goto('./#/compare?tab=choose')
  await button(page, 'Run Security').click()
  await button(page, 'Run Flexibility').click()
  await expect(row(page, 'Security')).toContainText(/[1-9]\d* of \d+/)
  await button(page, 'Stop').click()
  await expect(row(page, 'Security')).toContainText('Stopped')
  await expect(row(page, 'Experiments')).not.toContainText(/Claim|Waiting/)

  await button(page, 'Run Ease of use').click()
  await expect(page.getByText('claims: 1 held, 4 not run.')).toBeVisible()

  await button(page, 'Run all').click()
  await expect(row(page, 'Set-up')).toContainText('Winner: Generic SQL')
  for (const name of ['Flexibility', 'Ease of use']) await expect(row(page, name)).toContainText('Waiting')
  await expect(row(page, 'Efficiency')).toContainText(/Claim .*h[eo]ld/)
  await expect(row(page, 'Security')).toContainText(/[1-9]\d* of \d+/)
})

test('a real model’s recording comes first, and each attempt can be read', async ({ page }) => {
  await page.goto('./#/compare?tab=choose')
  const recording = page.getByRole('region', { name: /^Recording of / }).first()
  await expect(recording).toContainText('Right answers')
  await button(recording, 'Attempts').click()
  await recording
    .getByRole('button', { name: /^height on Domain tools/ })
    .first()
    .click()
  await expect(page.getByRole('dialog')).toContainText(/Recording.*seed 1/)
  await expect(page.getByRole('dialog')).toContainText('Recorded model')
})
