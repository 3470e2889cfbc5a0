import { editor, problems, runCode, serving, status } from './build-page.ts'
import { button, callAs, request, result, switchTo, traffic } from './explore-page.ts'
import { catalog, expect, test } from './fixtures.ts'

test.use({ hasTouch: true })
test.beforeEach(({ page }) => page.goto('./#/build'))

const template = (page, label) => page.getByRole('combobox', { name: 'Start from a template' }).selectOption({ label })
const goTo = (page, name) => page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name }).click()

for (const [width, height, colorScheme] of [
  [1280, 720, 'light'],
  [390, 844, 'dark'],
] as const)
  test(`at ${width} px the first template runs and answers`, async ({ page }) => {
    const [{ name, habitat }] = catalog.monsters
    await page.setViewportSize({ width, height })
    await page.emulateMedia({ colorScheme })
    await editor(page).press('Control+Enter')
    await request(page).getByRole('textbox', { name: 'name' }).fill(name)
    await button(page, 'Call').click()
    await expect(result(page)).toContainText(habitat)
    await expect(page.getByRole('region', { name: 'Console' })).toContainText(`${name} was found`)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
    await switchTo(page, 'Traffic')
    await expect(traffic(page)).toContainText('tools/call')
  })

test('each template runs, and choosing one keeps the draft', async ({ page }) => {
  await editor(page).fill('// my work')
  for (const [label, tools] of [
    ['Empty', '0 tools'],
    ['Weather', '1 tool'],
  ]) {
    await template(page, label)
    await button(page, 'Run').click()
    await expect(status(page)).toHaveText(`Running · ${tools}`)
  }
  await page.getByRole('button', { name: 'Earlier' }).click()
  await button(page, 'Restore').last().click()
  await expect(editor(page)).toHaveValue('// my work')
})

test('a draft reaches a second tab and survives a reload, which runs nothing', async ({ page, context }) => {
  const other = await context.newPage()
  await other.goto('./#/build')
  await runCode(page, serving('return 1'))
  await expect(editor(other)).toHaveValue(serving('return 1'))
  await page.reload()
  await expect(editor(page)).toHaveValue(serving('return 1'))
  await expect(status(page)).toHaveText('Not running')
  await page.goto('./#/explore?server=mine')
  await expect(request(page)).toContainText('My server is not running')
})

test('when storage is full, the view says so and the code still runs', async ({ page }) => {
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2)
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size))
      } catch {}
  })
  await runCode(page, serving('return 1'))
  await expect(page.getByText('storage is full')).toBeVisible()
  await expect(status(page)).toHaveText('Running · 1 tool')
})

test('a problem jumps to its line', async ({ page }) => {
  await runCode(page, '1\n2\nnull.x\n4')
  await problems(page).getByRole('button', { name: 'Line 3' }).click()
  await expect(editor(page)).toBeFocused()
  expect(await editor(page).evaluate((area) => area.selectionStart)).toBe(4)
})

test('My server joins Explore after a Run, and gets the caller’s token', async ({ page }) => {
  await goTo(page, 'Explore')
  await expect(page.getByRole('radio', { name: 'Weather' })).toBeVisible()
  await expect(page.getByRole('radio', { name: 'My server' })).toBeHidden()
  await goTo(page, 'Build')
  await runCode(page, serving('return process.env.MCP_TOKEN'))
  await goTo(page, 'Explore')
  await expect(page.getByRole('radio', { name: 'My server' })).toBeChecked()
  await callAs(page, 'Editor · north')
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('demo-editor')
})

test('My server takes part in Compare and in every kind of eval', async ({ page }) => {
  await button(page, 'Run').click()
  await expect(status(page)).toHaveText('Running · 1 tool')

  await goTo(page, 'Compare')
  await page.getByRole('combobox', { name: 'First lane' }).selectOption('My server')
  await expect(page.getByRole('textbox', { name: 'Question' })).not.toBeEmpty()
  await button(page, 'Run').click()
  await expect(page.getByRole('region', { name: 'My server' })).toContainText('Answered')

  await page.goto('./#/evals?tab=review')
  await switchTo(page, 'My server')
  await expect(page.getByRole('region', { name: 'Design review' })).toContainText('getMonsterByName')

  await page.goto('./#/evals?tab=golden')
  await button(page, 'Run').click()
  await expect(page.getByRole('button', { name: 'height on My server' })).toBeVisible()
  await expect(page.getByText('Finished')).toBeVisible()
  await expect(page.getByText('Out of date')).toBeHidden()

  await goTo(page, 'Build')
  await button(page, 'Run').click()
  await expect(status(page)).toHaveText('Running · 1 tool')
  for (const view of ['compare', 'evals?tab=golden']) {
    await page.goto(`./#/${view}`)
    await expect(page.getByText('My server has new code')).toBeVisible()
  }

  await page.goto('./#/evals?tab=safety')
  await button(page, 'Run').click()
  await expect(page.getByRole('button', { name: 'A plain DELETE on My server' })).toContainText('Held')
})
