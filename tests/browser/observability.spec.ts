import { readFile } from 'node:fs/promises'
import { callAs, press } from './explore-page.ts'
import { expect, test } from './fixtures.ts'

function viewOf(page) {
  const traffic = page.getByRole('region', { name: 'Traffic' })
  return {
    traffic,
    rows: traffic.getByRole('listbox').getByRole('option'),
    group: (name) => traffic.getByRole('group', { name, exact: true }),
    tab: (name) => traffic.getByRole('radio', { name, exact: true }).check(),
    press: (name) => press(traffic, name),
    call: () => page.getByRole('button', { name: 'Call', exact: true }).click(),
  }
}

test('a call opens onto its trace, its source and its log line', async ({ page }) => {
  const { traffic, rows, group, tab, press, call } = viewOf(page)
  const inside = group('Inside the server')
  await page.goto('./#/explore')
  await call()
  await expect(group('Response')).toContainText(/^\{ "jsonrpc": "2.0", "id": \d/)
  await tab('Inside the server')
  await expect(group('Log line')).toContainText(/tool="getMonsterByName" userId="guest" durationMs=[\d.]+ ok=true/)
  await expect(inside).toContainText(/query: 1 row.*SELECT/s)

  for (const [button, path] of [
    ['Source of the tool', 'monsters/tools/get-monster-by-name.ts'],
    ['rateLimit', 'middleware/rate-limit.ts'],
  ]) {
    await press(button)
    const code = page.getByRole('dialog').getByRole('group', { name: 'Source code' })
    expect(await code.textContent()).toBe(await readFile(`src/servers/${path}`, 'utf8'))
    await page.keyboard.press('Escape')
  }

  await page.goto('./#/explore?tool=listSightings')
  await call()
  await expect(inside.getByRole('rowgroup').filter({ hasText: 'Refused here' })).toHaveText([/authorize.*forbidden/])
  await expect(inside).toContainText('The handler did not run')
  await traffic.getByRole('listbox').press('Home')
  await expect(inside).toContainText('Only tool calls')

  await tab('Logs')
  await expect(rows).toHaveCount(2)
  await expect(traffic.getByRole('row', { name: /listSightings/ }).getByRole('cell')).toHaveText(['1', '1', /s/, /s/])
  await traffic.getByRole('checkbox', { name: 'Failed' }).check()
  const saving = page.waitForEvent('download')
  await press('Export these lines as JSON Lines')
  const lines = (await readFile(await (await saving).path(), 'utf8')).trimEnd().split('\n')
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([{ version: 1, errorCode: 'forbidden' }])
  await traffic.getByRole('checkbox', { name: 'Failed' }).uncheck()
  await traffic.getByRole('searchbox').fill(' select ')
  await expect(rows).toHaveText([/getMonsterByName/])
  await rows.click()
  await expect(group('Log line')).toContainText('getMonsterByName')

  await tab('Logs')
  await press('Clear logs')
  await tab('Traffic')
  await expect(inside).toContainText('cleared or dropped')
})

test('HTTP shows its headers, streams, sessions and a 401', async ({ page }) => {
  const { traffic, rows, group, tab, call } = viewOf(page)
  const http = group('HTTP')
  async function pick(text) {
    await traffic.getByRole('listbox').press('Home')
    await expect(async () => {
      await page.keyboard.press('ArrowDown')
      await expect(rows.and(page.getByRole('option', { selected: true }))).toContainText(text, { timeout: 100 })
    }).toPass({ intervals: [0] })
  }
  await page.goto('./#/explore?server=monsters&transport=http&revision=2025-11-25')
  await call()
  await expect(rows.last()).toContainText(/tools\/call.* 200 /)
  await tab('HTTP')
  await expect(http).toContainText(/POST .*mcp-session-id: \w+.*200 OK.*text\/event-stream.*event: message/s)
  await pick('notifications/initialized')
  await expect(http).toContainText('202 Accepted')

  await callAs(page, 'Wrong token')
  await expect(rows.last()).toContainText('401')
  await expect(http).toContainText(/authorization: Bearer ••••.*401 Unauthorized.*www-authenticate: Bearer/s)
  await pick('GET')
  await expect(http).toContainText('the server can speak first')
  await pick('DELETE')
  await expect(http).toContainText('ended the session')
})
