import { editor, serving, status } from './build-page.ts'
import { button, expectAccessible, link, request, result, traffic, callAs } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'

// A touch screen keeps the plain editor.
test.use({ hasTouch: true })

async function share(page) {
  await button(page, 'Share').click()
  return page.getByRole('textbox', { name: 'Link' }).inputValue()
}

async function openInNewTab(context, url) {
  const tab = await context.newPage()
  await tab.goto(url)
  return tab
}

test('a copied call opens filled in, with no caller, and is not made', async ({ page, context }) => {
  await holdPostgres(page)
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.goto(link('monsters', 'getMonsterByName', { name: 'a_b (c) *d*.' }, '&transport=http'))
  await callAs(page, 'Wrong token')
  const url = await share(page)
  expect(url).not.toContain('token')
  await expect(page.getByRole('region', { name: 'What the link carries' })).toContainText('{"name":"a_b (c) *d*."}')
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible()
  await button(page, 'Copy link').click()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(url)

  const tab = await openInNewTab(context, `${url}).`)
  await expect(request(tab).getByRole('textbox', { name: 'name' })).toHaveValue('a_b (c) *d*.')
  await expect(traffic(tab)).toContainText('tools/list')
  await expect(traffic(tab)).not.toContainText('tools/call')

  await tab.goto(url.slice(0, -9))
  await expect(tab.getByRole('alert')).toContainText('cut off or changed')
})

test('a long call is packed, and leaves the naive switch behind', async ({ page, context }) => {
  await holdPostgres(page)
  const sql = `SELECT ${'1 + '.repeat(200)}1`
  await page.goto(link('sql', 'query', { sql }))
  await page.getByRole('switch').check()
  const url = await share(page)
  expect(url).toMatch(/&z=\w{20,200}$/)
  const tab = await openInNewTab(context, url)
  await expect(request(tab).getByRole('textbox', { name: 'sql' })).toHaveValue(sql)
  await expect(tab.getByRole('switch')).not.toBeChecked()
})

test('shared code waits for Run, leaves the draft alone, and can be kept', async ({ page }) => {
  const theirs = serving(`return 'from the link'`)
  await page.goto('./#/build')
  await editor(page).fill(theirs)
  const url = await share(page)
  await button(page, 'Close').click()
  await editor(page).fill('// my own')

  await page.goto(url)
  await page.reload()
  await expect(page.getByRole('group', { name: 'Shared code' })).toContainText('from the link')
  await expect(page.getByText('somebody else’s code')).toBeVisible()
  await expect(status(page)).toHaveText('Not running')
  await expectAccessible(page)
  await button(page, 'Run').click()
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('from the link')

  await button(page, 'Back to my draft').click()
  await expect(editor(page)).toHaveValue('// my own')
  await page.goBack()
  await button(page, 'Keep as my own').click()
  await expect(editor(page)).toHaveValue(theirs)
  await button(page, 'Earlier (1)').click()
  await expect(page.getByRole('dialog')).toContainText('// my own')
})

test('a lesson’s code opens in Build, and the lesson keeps its draft', async ({ page }) => {
  await holdPostgres(page)
  await page.goto('./#/learn?lesson=idempotency')
  await editor(page).fill('// first try')
  expect(await share(page)).toMatch(/lesson=idempotency$/)
  await page.getByRole('radio', { name: 'My code' }).check()
  const url = await page.getByRole('textbox', { name: 'Link' }).inputValue()
  await button(page, 'Close').click()
  await editor(page).fill('// second try')
  await page.goto(url)
  await expect(page.getByRole('group', { name: 'Shared code' })).toContainText('// first try')
  await page.goBack()
  await expect(editor(page)).toHaveValue('// second try')
})

test('code that holds an API key is left out, and the dialog says so', async ({ page }) => {
  await holdPostgres(page)
  await page.goto('./#/build')
  await editor(page).fill(`const key = 'sk-${'x'.repeat(40)}'`)
  expect(await share(page)).toMatch(/#\/build\?v=1$/)
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('API key')
})

test('Compare and Evals share what they show, and Back returns to the last tab', async ({ page }) => {
  await holdPostgres(page)
  await page.goto('./#/compare?q=Tea%20%26%20cake?')
  await expect(page.getByRole('radio', { name: 'One question' })).toBeVisible()
  expect(await share(page)).toMatch(/&q=Tea%20%26%20cake%3F$/)
  await button(page, 'Close').click()
  await page.goto('./#/evals?seed=7')
  await page.getByRole('radio', { name: 'Safety' }).check()
  expect(await share(page)).toMatch(/&tab=safety&seed=7$/)
  await button(page, 'Close').click()
  await page.goBack()
  await expect(page.getByRole('radio', { name: 'Golden tasks' })).toBeChecked()
})
