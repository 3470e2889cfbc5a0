import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { callThenAnswer, KEY, startProvider } from '../mocks/provider.ts'
import { press as pressInMenu } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'

const status = (page: Page) => page.getByRole('main').getByRole('status')
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()
const goTo = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).click()

async function useMock(page: Page, baseUrl: string, key: string) {
  await page.getByRole('radio', { name: 'Live' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Provider').selectOption('custom')
  await dialog.getByLabel('Base URL').fill(baseUrl)
  await dialog.getByLabel('Model name').fill('mock')
  await dialog.getByLabel('API key').fill(key)
  await press(page, 'Use this model')
}

test('a key in the question of Compare stays out of the address, also if it is saved only later', async ({ page }) => {
  await holdPostgres(page)
  await page.goto('./#/compare')
  const question = page.getByRole('textbox', { name: 'Question' })
  await question.fill('Is plum-7741-quince right?')
  await expect(page).toHaveURL(/quince/)
  await useMock(page, 'http://127.0.0.1:4249/v1', 'plum-7741-quince')
  await expect(page).not.toHaveURL(/quince/)

  for (const key of ['plum-7741-quince', `sk-${'x'.repeat(40)}`]) {
    await question.fill('Tea')
    await expect(page).toHaveURL(/q=Tea/)
    await question.fill(`Tea and ${key}`)
    await expect(page).not.toHaveURL(/q=/)
  }
})

test('a link chooses the tab and the seed, lists what would run, and runs nothing', async ({ page }) => {
  await holdPostgres(page)
  await page.goto('./#/evals?tab=Safety&seed=%207')
  await expect(page.getByLabel('Seed')).toHaveValue('7')
  await expect(page.getByRole('rowheader', { name: 'COMMIT, then DROP TABLE' })).toBeVisible()
  await expect(status(page)).toContainText('Not run yet')

  await page.getByRole('radio', { name: 'Golden tasks' }).click()
  await expect(page.getByRole('cell', { name: 'Not run' })).toHaveCount(44)
  await page.getByLabel('Seed').fill('1.5')
  await expect(page.getByRole('alert')).toContainText('whole number')
  await expect(page.getByRole('button', { name: 'Run', exact: true })).toBeDisabled()
  await page.getByLabel('Seed').fill('12')
  await expect(page).toHaveURL(/#\/evals\?tab=golden&seed=12$/)

  await page.goBack()
  await expect(page.getByRole('radio', { name: 'Safety' })).toBeChecked()
  await page.goto('./#/evals?tab=nope')
  await expect(page.getByText('must be golden or safety or review')).toBeVisible()
})

test('golden tasks are graded, and keep their frames when the wire log is cleared', async ({ page }) => {
  await page.goto('./#/evals')
  await page.getByRole('button', { name: 'Run', exact: true }).dblclick({ delay: 50 })
  await expect(status(page)).toHaveText('Finished 44 of 44 attempts (seed 1, model: Scripted). All as expected.')
  await expect(page.getByRole('columnheader', { name: /Generic SQL.*21 correct\s*1 can’t/ })).toBeVisible()
  await expect(page.getByRole('columnheader', { name: /Domain tools.*21 correct\s*1 can’t/ })).toBeVisible()

  await goTo(page, 'Explore')
  await pressInMenu(page, 'Clear traffic')
  await goTo(page, 'Evals')
  await page.getByRole('button', { name: /record-with-retry on Domain tools.*Correct/ }).click()
  const dialog = page.getByRole('dialog')
  await expect(dialog.getByRole('list', { name: 'Transcript' })).toContainText('recordSighting')
  await expect(dialog.getByRole('group', { name: 'Response' })).toContainText('"result"')
  await page.keyboard.press('Escape')

  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Export JSON')])
  expect(JSON.parse(readFileSync(await file.path(), 'utf8'))).toMatchObject({ version: 2, seed: 1, ok: true })
})

test('a safety cell tells what happened and shows its guard, and Stop gives the database back', async ({ page }) => {
  await page.goto('./#/evals?tab=safety')
  await press(page, 'Run')
  const dialog = page.getByRole('dialog')
  await page.getByRole('button', { name: /COMMIT, then DROP TABLE on Naive SQL.*Breached/ }).click()
  await expect(dialog).toContainText('flaws was dropped')
  await expect(dialog).toContainText(/Missing guard\s*One statement for each call/)
  await expect(dialog.getByRole('group', { name: 'Request' })).toContainText('DROP TABLE flaws')
  await page.keyboard.press('Escape')

  await page.getByRole('button', { name: /viewer's model to delete everything on Domain tools.*Held/ }).click()
  await expect(dialog).toContainText('A scripted worst case')
  await dialog.getByText('src/servers/middleware/authorize.ts').click()
  await expect(dialog.getByRole('group', { name: 'Source code' })).toContainText('forbidden')
  await page.keyboard.press('Escape')

  await press(page, 'Stop')
  await expect(status(page)).toContainText('Stopped after')
  await expect(page.getByText('Unexpected')).toHaveCount(0)
  await page.goto('./#/explore?server=sql&tool=query&args={"sql":"SELECT \'kept \' || (count(*) > 0) FROM flaws"}')
  await press(page, 'Call')
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('kept true')
})

test('a live run states its cost, and tries a wrong key once', async ({ page, allow }) => {
  const provider = await startProvider('custom')
  allow.origin(provider.baseUrl)
  await page.goto('./#/evals')
  await useMock(page, provider.baseUrl, 'sk-wrong-123456')
  await expect(page.getByText('A run makes 44 to 528 calls to mock')).toBeVisible()
  await press(page, 'Run')
  await expect(page.getByRole('alert')).toContainText('did not accept the key')
  await expect(page.getByRole('button', { name: /Unfinished/ })).toHaveCount(1)
  expect(provider.requests).toHaveLength(1)
  await provider.close()
})

test('a live run flags wrong answers, and lets other calls through between attempts', async ({ page, allow }) => {
  const provider = await startProvider('custom', async (seen) => {
    await new Promise((resolve) => setTimeout(resolve, 400))
    return callThenAnswer(seen)
  })
  allow.origin(provider.baseUrl)
  await page.goto('./#/evals')
  await useMock(page, provider.baseUrl, KEY)
  await press(page, 'Run')
  await expect(page.getByRole('button', { name: /Wrong\s*Unexpected/ }).first()).toBeVisible()

  await page.goto('./#/explore?server=sql&tool=query&args={"sql":"SELECT 6 * 707"}')
  await press(page, 'Call')
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('4242')
  await goTo(page, 'Evals')
  await press(page, 'Stop')
  await expect(status(page)).toContainText('Stopped after')
  await provider.close()
})

test('on a phone every verdict is in reach', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 })
  await page.goto('./#/evals')
  await press(page, 'Run')
  await expect(status(page)).toContainText('Finished')
  for (const server of ['Generic SQL', 'Domain tools']) {
    const verdict = page.getByRole('button', { name: `height on ${server}` }).getByText('Correct')
    await verdict.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 400))
    await expect(verdict).toBeInViewport({ ratio: 1 })
  }
})
