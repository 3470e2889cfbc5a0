import { callThenAnswer, KEY, startProvider } from '../mocks/provider.ts'
import { status } from './build-page.ts'
import { question } from './compare-page.ts'
import { button, expectAccessible, result } from './explore-page.ts'
import { catalog, expect, test } from './fixtures.ts'

const ORDERS = 'Report\nid;zip;placed;status\n1;01234;01/02/2024;open\n2;75001;03/02/2024;open\n'
const dialog = (page) => page.getByRole('dialog')

test.use({ hasTouch: true })

async function drop(page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer()
    for (const [name, text] of Object.entries<string>(files)) transfer.items.add(new File([text], name))
    return transfer
  }, files)
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer })
}

test('dropped files become tables that outlast a reload, stay out of links, and can be removed', async ({ page }) => {
  await page.goto('./#/explore')
  await button(page, 'Call').waitFor()
  await drop(page, {
    'My Orders.csv': ORDERS,
    'shop.sql': "CREATE TABLE shops (name text); INSERT INTO shops VALUES ('a')",
  })
  await expect(button(page, 'Add 2 tables')).toBeDisabled()
  await expectAccessible(page)
  await page.getByLabel('How to read placed').selectOption('Day first')
  await page.getByLabel('Type of zip').selectOption('integer')
  await expect(dialog(page).getByRole('alert')).toContainText('My Orders.csv, line 3')
  await page.getByLabel('Type of zip').selectOption('text')
  await button(page, 'Add 2 tables').click()
  await button(page, 'Query shops').waitFor()

  await page.reload()
  await button(page, 'My tables').click()
  await button(page, 'Query my_orders').click()
  await button(page, 'Call').click()
  await expect(result(page)).toContainText(/01234.*2024-02-01/)
  await expect(page).toHaveURL(/tool=query$/)
  await button(page, 'Add to my demo').click()
  await expect(page.getByText('Nothing was added. It names one of your own tables')).toBeVisible()
  await page.keyboard.press('Escape')

  // A cell's value stays out wherever it is typed, and the bestiary's own names may still be shared.
  await page.getByRole('radio', { name: 'Domain tools' }).check()
  await page.getByRole('textbox', { name: /^name/ }).fill(catalog.monsters[1].name)
  await expect(page).toHaveURL(RegExp(catalog.monsters[1].name))
  await page.getByRole('textbox', { name: /^name/ }).fill('Иванов')
  await expect(page).toHaveURL(/tool=getMonsterByName$/)
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Compare' }).click()
  await question(page).fill(`What is ${catalog.monsters[1].name} weak against?`)
  await expect(page).toHaveURL(RegExp(catalog.monsters[1].name))
  await question(page).fill('What is 75001 weak against?')
  await expect(page).toHaveURL(/#\/compare$/)
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Explore' }).click()

  await button(page, 'My tables').click()
  await button(page, 'Draft a server from my tables').click()
  await expect(status(page)).toHaveText('Running · 4 tools')
  await button(page, 'Share').click()
  await expect(dialog(page)).toContainText('they never enter a link')
  await expect(dialog(page)).not.toContainText('server.ts')
  await page.keyboard.press('Escape')

  await button(page, 'My tables').click()
  await button(page, 'Remove my_orders').click()
  await expect(button(page, 'Query my_orders')).toBeHidden()
  await page.reload()
  await button(page, 'My tables').click()
  await expect(dialog(page).getByRole('listitem')).toHaveText([/^shops/])
})

test('full storage is reported, and a live model gets the tables only when allowed', async ({ page, allow }) => {
  const mock = await startProvider('openai', callThenAnswer)
  allow.origin(mock.baseUrl)
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError')
    }
  })
  await page.goto('./#/compare')
  await page.getByRole('radio', { name: 'Live' }).click()
  await page.getByLabel('Provider').selectOption('openai')
  await page.getByLabel('Base URL').fill(mock.baseUrl)
  await page.getByLabel('API key').fill(KEY)
  await page.getByLabel('Model name').fill('mock')
  await button(page, 'Use this model').click()
  await question(page).fill('How many are there?')

  async function addAndAsk(file, answer) {
    if (file) {
      await drop(page, { [file]: 'id\n1' })
      await button(page, 'Add 1 table').click()
      await expect(dialog(page).getByRole('alert').first()).toContainText('storage is full')
      await page.keyboard.press('Escape')
    }
    await button(page, 'Run').click()
    await button(page, answer).click()
  }
  await addAndAsk('payroll.csv', 'Don’t send')
  await expect(page.getByText('may not see your tables')).toBeVisible()
  expect(mock.requests).toEqual([])

  await expect(page).toHaveURL(/#\/compare$/)

  await addAndAsk(undefined, 'Go on without my tables')
  await expect(page.getByText('Not graded')).toHaveCount(2)
  expect(JSON.stringify(mock.requests)).not.toContain('payroll')

  await addAndAsk('staff.csv', 'Allow for this visit')
  await expect.poll(() => JSON.stringify(mock.requests)).toContain('payroll')

  // The built-in evals never see the tables, so nothing is asked.
  await drop(page, { 'bonuses.csv': 'id\n1' })
  await expect(page.getByText('Not graded')).toHaveCount(2)
  await button(page, 'Add 1 table').click()
  await button(page, 'Query bonuses').waitFor()
  await page.keyboard.press('Escape')
  const before = mock.requests.length
  await page.goto('./#/evals?tab=golden')
  await page.getByRole('button', { name: /^Run/ }).first().click()
  await expect.poll(() => mock.requests.length).toBeGreaterThan(before + 3)
  await button(page, 'Stop').click()
  expect(JSON.stringify(mock.requests.slice(before))).toContain('ragmonsters')
  expect(JSON.stringify(mock.requests.slice(before))).not.toMatch(/payroll|bonuses/)
  await mock.close()
})
