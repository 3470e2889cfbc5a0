import { readFile } from 'node:fs/promises'
import { mockServer, said, tool } from '../mocks/mcp-server.ts'
import { card, openCompare, pick, question } from './compare-page.ts'
import { button, expectAccessible, link, result, switchTo } from './explore-page.ts'
import { expect, test } from './fixtures.ts'

const dialog = (page) => page.getByRole('dialog')
const field = (page, name) => dialog(page).getByRole('textbox', { name })
const tab = (page) => page.getByRole('region', { name: 'Your tasks' })

test('a result and a question become tasks that are kept, edited, run and exported with their schema', async ({
  page,
}) => {
  await page.goto(link('sql', 'query', { sql: "SELECT 'ab' AS word" }))
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('word')
  await button(page, 'Save as task').click()
  await expect(field(page, 'Expect')).toHaveValue(/"ab"/)
  await expectAccessible(page)
  await button(page, 'Save').click()
  await expect(dialog(page)).toContainText('kept in this browser')
  await button(page, 'Close').click()

  await openCompare(page)
  await button(page, 'Run').click()
  const expected = (await card(page).locator('.expected').innerText()).split(', ')[0]
  await button(page, 'Save as task').click()
  await expect(field(page, 'Expect')).toHaveValue(new RegExp(expected))
  await button(page, 'Save').click()
  await dialog(page).getByRole('link', { name: 'Your tasks' }).click()

  await page.reload()
  await switchTo(page, 'Generic SQL')
  await button(page, 'Run').click()
  await expect(tab(page).getByRole('status')).toContainText('Generic SQL: 1 passed, 0 failed, 1 skipped.')

  await button(page, 'Edit query answers').click()
  await field(page, 'Expect').fill('{}')
  await button(page, 'Save').click()
  await expect(dialog(page).getByRole('alert')).toContainText('could never fail')
  await field(page, 'Expect').fill('{ "omits": ["AB"] }')
  await button(page, 'Save').click()
  await expect(tab(page).getByText('Passed', { exact: true })).toBeHidden()
  await button(page, 'Run').click()
  await expect(tab(page)).toContainText('The result holds "AB", which it must omit.')
  await expectAccessible(page)

  const download = page.waitForEvent('download')
  await button(page, 'Export').click()
  const path = await (await download).path()
  const { $schema } = JSON.parse(await readFile(path, 'utf8'))
  expect(await (await page.request.get($schema)).json()).toMatchObject({ title: 'MCP Playground tasks' })
  await button(page, 'Remove query answers').click()
  await tab(page).locator('input[type=file]').setInputFiles(path)
  await expect(tab(page).getByRole('alert')).toHaveText('Added 1 new task.')
})

test('a lane takes a URL and a token from Compare itself, and Your tasks asks before it writes there', async ({
  page,
  allow,
}) => {
  const tokens = []
  const server = await mockServer({
    'tools/list': () => ({ tools: [tool('touch')] }),
    touch: ({ request }) => (tokens.push(request.headers.authorization), said('touched')),
  })
  allow.origin(server.url)
  async function connect(within, url) {
    await within.getByLabel('Address').fill(url)
    await within.getByLabel('Bearer token').fill('token-7f3a9c1e')
    await button(within, 'Connect').click()
  }
  await openCompare(page)
  await page.getByRole('combobox', { name: 'Second lane' }).selectOption('A URL…')
  await connect(dialog(page), 'ftp://127.0.0.1')
  await expect(dialog(page).getByRole('alert')).toContainText('not an HTTP address')
  await connect(dialog(page), server.url)
  const lane = page.getByRole('region', { name: new URL(server.url).host })
  await lane.waitFor()
  await pick(page, 'biome')
  await button(page, 'Run').click()
  await expect(card(page)).toContainText('which a server at a URL may not hold')

  await switchTo(page, 'You')
  await question(page).fill('Touch it.')
  await button(page, 'Run').click()
  await lane.getByRole('button', { name: /^Ask for/ }).click()
  await expect(lane).toContainText('which this page can’t undo')
  await button(lane, 'Allow').click()
  await expect(lane).toContainText('touched')
  expect(tokens).toEqual(['Bearer token-7f3a9c1e'])
  await button(page, 'Stop').click()

  await page.goto('./#/evals?tab=tasks')
  await button(page, 'New call').click()
  for (const [name, text] of Object.entries({ Name: 'a', Tool: 'touch', Expect: '{"contains":["touched"]}' }))
    await field(page, name).fill(text)
  await button(page, 'Save').click()
  await switchTo(page, 'URL')
  await connect(tab(page), server.url)
  await button(page, 'Run').click()
  await expect(tab(page).getByRole('status')).toContainText('0 passed, 0 failed, 1 skipped')
  await page.getByRole('checkbox', { name: 'Allow writes' }).check()
  await button(page, 'Run').click()
  await expect(tab(page).getByRole('status')).toContainText('1 passed')
  expect(tokens).toHaveLength(2)
  server.close()
})
