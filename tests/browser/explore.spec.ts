import { button, link, openConnection, request, result, switchTo, traffic } from './explore-page.ts'
import { catalog, delayWatchdog, expect, test } from './fixtures.ts'

const [first, second] = catalog.monsters.map((monster) => monster.name)

const nameField = (page) => request(page).getByRole('textbox', { name: /^name/ })

async function runSql(page, sql) {
  await page.goto(link('sql', 'query', { sql }))
  await button(page, 'Call').click()
}

test('one click gives an answer above the fold, and each server keeps its own', { tag: '@data' }, async ({ page }) => {
  await page.goto('./#/explore')
  await button(page, 'Call').click()
  await expect(result(page).getByText(first).first()).toBeInViewport()
  await expect(traffic(page)).toContainText('tools/call')

  await nameField(page).fill(second)
  await expect(result(page)).toContainText('Out of date')
  await page.keyboard.press('Control+Enter')
  await expect(result(page)).toContainText(second)
  await expect(result(page)).not.toContainText('Out of date')

  await switchTo(page, 'Generic SQL')
  await button(page, 'Call').click()
  await expect(result(page).getByRole('cell', { name: first, exact: true })).toBeVisible()

  await switchTo(page, 'Domain tools')
  await expect(nameField(page)).toHaveValue(second)
  await expect(result(page)).toContainText(second)

  await openConnection(page)
  await switchTo(page, '2025-11-25')
  await expect(traffic(page)).toContainText('initialize')
  await expect(page).toHaveURL(/revision=2025-11-25/)
  await button(page, 'Call').click()
  await expect(result(page)).not.toContainText('Out of date')
  await expect(result(page)).toContainText('Success')
})

test('results lead on to calls and resources, and the two kinds of error differ', async ({ page }) => {
  await page.goto(link('monsters', 'getMonsterByName', { name: `${first}x` }))
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Tool error')
  await expect(result(page)).toContainText('not_found')

  await button(result(page), `getMonsterByName(${first})`).click()
  await expect(nameField(page)).toHaveValue(first)
  await result(page)
    .getByRole('button', { name: /^getMonsterByName\(.*all/ })
    .click()
  await result(page).getByRole('button', { name: 'ragmonsters://images/' }).click()
  await expect(result(page).getByRole('img', { name: 'ragmonsters://images/' })).toHaveJSProperty('complete', true)

  await page.getByRole('heading', { name: 'Prompts' }).click()
  await page.getByRole('list', { name: 'Prompts' }).getByRole('button').first().click()
  await button(page, 'Call').click()
  await expect(result(page).getByText('user', { exact: true }).first()).toBeVisible()

  await button(page, 'Try an unknown tool').click()
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Protocol error')
  await expect(result(page)).toContainText('-32602')
})

test('a link fills the form and runs nothing; back and forward retrace the steps', async ({ page }) => {
  await page.goto(link('monsters', 'getMonsterByName', { name: 'a & b' }))
  await expect(nameField(page)).toHaveValue('a & b')
  await expect(page.getByText('Postgres ready')).toBeVisible()
  await expect(traffic(page)).not.toContainText('tools/call')

  await nameField(page).fill('100%')
  await switchTo(page, 'Generic SQL')
  await expect(page).toHaveURL(/server=sql&tool=query&args=/)
  await page.goBack()
  await expect(nameField(page)).toHaveValue('100%')
  await page.goForward()
  await expect(page.getByRole('radio', { name: 'Generic SQL' })).toBeChecked()

  await page.goto('./#/explore?server=sql-naive')
  await expect(page.getByRole('alert').filter({ hasText: 'link' })).toContainText('sql-naive')
  await expect(page.getByRole('switch', { name: 'Naive' })).not.toBeChecked()
  await page.goto('./#/nowhere')
  await expect(page.getByText('There is no view called “nowhere”.')).toBeVisible()
})

test('the naive server really drops a table, and Reset mends it', async ({ page }) => {
  const naive = page.getByRole('switch', { name: 'Naive' })
  await page.goto('./#/explore?server=sql')
  await naive.check()
  await button(page, 'Try COMMIT; DROP TABLE').click()
  await button(page, 'Call').click()
  await expect(page.getByText('The data has changed.')).toBeVisible()
  await expect(result(page)).toContainText('Success')
  await expect(result(page)).not.toContainText('Out of date')
  await expect(button(page, 'ragmonsters.monsters')).toBeHidden()

  await switchTo(page, 'Domain tools')
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Tool error')
  await button(page, 'Reset database').click()
  await expect(page.getByText('The data has changed.')).toBeHidden()
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Success')

  await switchTo(page, 'Generic SQL')
  await expect(button(page, 'ragmonsters.monsters')).toBeVisible()
  await page.reload()
  await expect(naive).not.toBeChecked()
})

test('Stop ends a statement, the next one works, and a long result is drawn in parts', async ({ page }) => {
  await delayWatchdog(page)
  await page.goto('./#/explore')
  await expect(page.getByText('Postgres ready')).toBeVisible()
  await runSql(page, 'SELECT pg_sleep(60)')
  await button(page, 'Stop').click()
  await expect(result(page)).toContainText('Stopped')

  await runSql(page, 'SELECT * FROM generate_series(1, 5000)')
  await expect(result(page)).toContainText('500 rows, cut short')
  await expect(result(page).getByRole('cell')).toHaveCount(50)
  await result(page).getByRole('button', { name: 'Show more' }).click()
  await expect(result(page).getByRole('cell')).toHaveCount(100)
})

test('two tools with a field of the same name each send what their form shows', async ({ page }) => {
  const limit = request(page).getByLabel('limit', { exact: true })
  await page.goto('./#/explore')
  await button(page, 'listMonstersByType').click()
  await limit.fill('1')
  await button(page, 'listMonstersByHabitat').click()
  await expect(limit).not.toHaveValue('1')
  await limit.fill('2')
  for (const [tool, shown] of [
    ['listMonstersByHabitat', '2'],
    ['listMonstersByType', '1'],
  ]) {
    await button(page, tool).click()
    await expect(limit).toHaveValue(shown)
    await button(page, 'Call').click()
    await expect(traffic(page)).toContainText(new RegExp(`"name": "${tool}".*?"limit": ${shown}`))
  }
})

test('HTML and Markdown in a result stay text', async ({ page }) => {
  const markup = '<img src="probe.png"><script>document.title = 1</script> ![x](probe.png)'
  const requests = []
  page.on('request', (request) => requests.push(request.url()))
  await runSql(page, `SELECT '${markup}'`)
  await expect(result(page).getByRole('cell')).toHaveText(markup)
  expect(requests.filter((url) => url.endsWith('/probe.png'))).toEqual([])
})

for (const [width, height] of [
  [1280, 720],
  [853, 480],
  [390, 844],
])
  test(`at ${width}×${height} a call is in reach, and nothing scrolls sideways`, { tag: '@data' }, async ({ page }) => {
    await page.setViewportSize({ width, height })
    await page.goto('./#/explore')
    for (const [server, colorScheme] of [
      ['Domain tools', 'light'],
      ['Generic SQL', 'dark'],
    ] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
      await switchTo(page, server)
      await expect(button(page, 'Call')).toBeInViewport()
      await button(page, 'Call').click()
      await expect(result(page).getByText(first).first()).toBeInViewport()
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width)
    }
  })

test('Explore arrives with its rarer controls folded, and a link unfolds those that it uses', async ({ page }) => {
  const revision = page.getByRole('radiogroup', { name: 'MCP revision' })
  const prompts = page.getByRole('list', { name: 'Prompts' })
  await page.goto('./#/explore')
  await expect(traffic(page).getByRole('listbox')).toBeVisible()
  for (const folded of [revision, prompts, button(page, 'Burst'), button(page, 'Export traffic')])
    await expect(folded).toBeHidden()

  await request(page)
    .getByText(/left out \(\d+ choices/)
    .click()
  await request(page).getByRole('checkbox', { name: 'basics' }).check()
  await expect(request(page).locator('summary')).toContainText('"basics"')

  await page.goto('./#/explore?server=monsters&revision=2025-11-25&prompt=prompt://ragmonsters/answering-style')
  await expect(revision.getByRole('radio', { name: '2025-11-25' })).toBeChecked()
  await expect(prompts).toBeVisible()
  await button(page, 'Connection').click()
  await expect(button(page, 'Connection: MCP 2025-11-25')).toBeVisible()
  await expect(revision).toBeHidden()

  await page.setViewportSize({ width: 390, height: 600 })
  await switchTo(page, 'Weather')
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Success')
  await expect(result(page)).toBeInViewport({ ratio: 0.95 })
})
