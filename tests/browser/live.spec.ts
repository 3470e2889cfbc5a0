import { readFile } from 'node:fs/promises'
import { callThenAnswer, inOrder, KEY, startProvider } from '../mocks/provider.ts'
import { card, cells, domainLane, openCompare, question, sqlLane } from './compare-page.ts'
import { button, press, expectAccessible, traffic } from './explore-page.ts'
import { test as base, expect } from './fixtures.ts'

/** Starts a mock provider, and points the page's live model at it. */
const test = base.extend<{ goLive: any }>({
  async goLive({ page, allow }, provide) {
    let mock
    await provide(async (provider, script = callThenAnswer, key = KEY) => {
      mock = await startProvider(provider, script)
      allow.origin(mock.baseUrl)
      await openCompare(page)
      await page.getByRole('radio', { name: 'Live' }).click()
      await page.getByLabel('Provider').selectOption(provider)
      await page.getByLabel('Base URL').fill(mock.baseUrl)
      await page.getByLabel('API key').fill(key)
      await page.getByLabel('Model name').fill('mock')
      await button(page, 'Use this model').click()
      return mock
    })
    await mock?.close()
  },
})

async function followUp(page, text) {
  await page.getByRole('textbox', { name: 'Follow-up' }).fill(text)
  await button(page, 'Send').click()
}

for (const provider of ['anthropic', 'openai'])
  test(`${provider} chats in both lanes, and the key goes nowhere else`, async ({ page, goLive }) => {
    const logged: string[] = []
    page.on('console', (message) => logged.push(message.text()))
    const { requests } = await goLive(provider)
    await question(page).fill('How many are there?')
    await button(page, 'Run').click()
    await expect(cells(page, 'Answer')).toHaveText(['Not graded', 'Not graded'])
    await expect(card(page)).toContainText('as the provider counted')
    await expect(card(page).getByRole('img', { name: 'wins' })).toHaveCount(0)
    await followUp(page, 'Are you sure?')
    await expect(cells(page, 'Model turns')).toHaveText(['4', '4'])
    expect(JSON.stringify(requests.at(-1).body)).toMatch(/How many are there.*Are you sure/)
    expect(JSON.stringify(requests[0].headers)).toContain(KEY)

    await sqlLane(page).getByRole('button', { name: 'Frames' }).first().click()
    const download = page.waitForEvent('download')
    await press(traffic(page), 'Export traffic')
    const exported = await readFile(await (await download).path(), 'utf8')
    expect(exported).toContain('tools/call')
    await page.keyboard.press('Escape')
    await page.getByRole('button', { name: /Settings of/ }).click()
    await expect(page.getByLabel('API key')).toHaveValue('')
    const stored = [
      await page.context().storageState({ indexedDB: true }),
      await page.evaluate(() => Object.entries(sessionStorage)),
    ]
    expect(JSON.stringify([exported, stored, logged, page.url(), await page.content()])).not.toContain(KEY)
  })

test('a saved key is dropped when the address changes, a typed one stays, and forgetting it ends the chat', async ({
  page,
  goLive,
}) => {
  const { baseUrl } = await goLive('openai')
  await button(page, 'Run').click()
  await expect(card(page)).toBeVisible()
  await page.getByRole('button', { name: /Settings of/ }).click()
  await page.getByLabel('Base URL').fill(`${baseUrl}/other`)
  await button(page, 'Use this model').click()
  await expect(page.getByRole('dialog')).toContainText('OpenAI needs an API key.')
  await page.getByLabel('API key').fill(KEY)
  await page.getByLabel('Base URL').fill(baseUrl)
  await expect(page.getByLabel('API key')).toHaveValue(KEY)
  await button(page, 'List the models').click()
  await page.getByLabel('Listed models').selectOption('large')
  await expect(page.getByLabel('Model name')).toHaveValue('large')
  await expectAccessible(page)
  await button(page, 'Forget the key and settings').click()
  await expect(page.getByRole('textbox', { name: 'Follow-up' })).toBeHidden()
})

test('a wrong key is named and not shown', async ({ page, goLive }) => {
  await goLive('openai', callThenAnswer, 'sk-wrong-123456')
  await button(page, 'Run').click()
  await expect(sqlLane(page)).toContainText('did not accept the key')
  expect(await page.content()).not.toContain('sk-wrong')
})

test('each failure has its own message, and the transcript stays', async ({ page, goLive }) => {
  let script = callThenAnswer
  await goLive('anthropic', (seen) => script(seen))
  await button(page, 'Run').click()
  await expect(card(page)).toBeVisible()
  for (const [reply, message] of [
    [{ status: 429 }, 'rate limit or quota'],
    [{ text: 'Half', breaks: 'drop' }, 'broke off'],
    [{ calls: [{ name: 'query', args: '{"sql": ' }] }, 'step limit: 12 model turns'],
    [{ text: 'Still streaming', breaks: 'hang' }, 'Still streaming'],
  ] as any) {
    script = inOrder(reply)
    await followUp(page, 'Again')
    for (const lane of [sqlLane(page), domainLane(page)]) await expect(lane).toContainText(message)
  }
  await button(page, 'Stop').click()
  await expect(sqlLane(page)).toContainText('Stopped before an answer')
  await expect(sqlLane(page)).toContainText('not a JSON object')
  await expect(sqlLane(page)).toContainText('ANSWER: mock')
})
