import { readFile } from 'node:fs/promises'
import { button, press } from './explore-page.ts'
import { catalog, expect, test } from './fixtures.ts'

async function openAndCall(page, address = './#/explore') {
  await page.goto(address)
  const traffic = page.getByRole('region', { name: 'Traffic' })
  const view = {
    traffic,
    rows: traffic.getByRole('listbox').getByRole('option'),
    request: traffic.getByRole('group', { name: 'Request' }),
    response: traffic.getByRole('group', { name: 'Response' }),
    press: (name) => press(traffic, name),
  }
  await page.getByRole('button', { name: 'Call', exact: true }).click()
  await expect(view.response).toContainText('"content"')
  return view
}

async function resend(page, edit) {
  await press(page, 'Edit and resend')
  const dialog = page.getByRole('dialog', { name: 'Edit and resend' })
  const editor = dialog.getByRole('textbox', { name: 'Frame' })
  await editor.fill(edit(await editor.inputValue()))
  await dialog.getByRole('button', { name: 'Send' }).click()
  await expect(dialog).toBeHidden()
}

test('a call opens its frames beside the list, explained and readable', async ({ page }) => {
  const { traffic, rows, request, response, press } = await openAndCall(page)
  await expect(rows.filter({ hasText: 'tools/list' }).last()).toBeInViewport()
  await expect(rows.last()).toContainText(/OK monsters\s+tools\/call getMonsterByName .*s .*B/)
  await expect(request).toContainText('"method": "tools/call"')
  await expect(response).toBeInViewport()
  await expect(response).toContainText('JSON in a string')
  await expect(response).not.toContainText('\\"summary\\"')

  await expect(request).toContainText(/"_meta": \{Folded. Show _meta\}/)
  await expect(request).not.toContainText('clientInfo')
  await request.getByRole('button', { name: 'Show _meta' }).click()
  await expect(request).toContainText('clientInfo')
  await request.getByRole('button', { name: 'Fold _meta' }).click()

  await press('Explain')
  await expect(request).toContainText('every request says it')

  await press('Enlarge response')
  await expect(page.getByRole('dialog', { name: 'tools/call' })).toContainText('"structuredContent"')
  await page.keyboard.press('Escape')
  await expect(traffic.getByRole('button', { name: 'Enlarge response' })).toBeFocused()

  await traffic.getByRole('listbox').press('Home')
  await expect(request).toContainText('server/discover')
  await page.keyboard.press('ArrowDown')
  await expect(rows.nth(1)).toHaveAttribute('aria-selected', 'true')

  await press('Sequence diagram')
  await traffic.getByRole('listbox', { name: 'Frames in order' }).press('End')
  await expect(rows.nth(-2)).toContainText('from the client: tools/call')
  await expect(rows.last()).toContainText('from the server: OK')
})

test('traffic can be searched, pinned, copied, exported and cleared', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  const { traffic, rows, press } = await openAndCall(page)
  await press('Search and filter')
  await traffic.getByRole('searchbox').fill(' "METHOD": "tools/call" ')
  await expect(rows).toHaveCount(1)
  await traffic.getByRole('combobox', { name: 'Kind' }).selectOption('Errors')
  await expect(traffic).toContainText('No exchange matches')
  await press('Search and filter')

  await press('Pin')
  await press('Copy response')
  const saving = page.waitForEvent('download')
  await press('Export traffic')
  const recording = JSON.parse(await readFile(await (await saving).path(), 'utf8'))
  const call = recording.exchanges.find(({ method }) => method === 'tools/call')
  expect(recording).toMatchObject({ format: 'mcp-playground-traffic', version: 2, pinned: [call.id] })
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(call.response.text)
  expect(catalog.monsters.map(({ name }) => name)).toContain(JSON.parse(call.request.text).params.arguments.name)

  await press('Clear traffic')
  await expect(rows).toHaveText([/tools\/call/])
})

test('a long list draws only the rows in view, and follows its end until it is scrolled', async ({ page }) => {
  const { rows } = await openAndCall(page)
  const list = page.getByRole('listbox', { name: 'Exchanges' })
  const row = (position) => list.locator(`[aria-posinset="${position}"]`)
  const count = Number(await rows.last().getAttribute('aria-setsize')) + 12
  for (let call = count - 11; call <= count; call++) {
    await button(page, 'Call').click()
    await expect(row(call)).toBeInViewport()
  }
  await expect(row(1)).toHaveCount(0)

  await list.press('Home')
  await expect(row(1)).toBeInViewport()
  await expect(row(count)).toHaveCount(0)
  await button(page, 'Newest').click()
  await expect(row(count)).toBeInViewport()
})

test('the diagram stays lit while Postgres works, and goes dark afterwards', async ({ page }) => {
  const args = encodeURIComponent(
    JSON.stringify({ sql: 'WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n' }),
  )
  await page.goto(`./#/explore?server=sql&tool=query&args=${args}`)
  const diagram = page.getByRole('group', { name: 'Live diagram' })
  const postgres = diagram.getByRole('button', { name: 'Postgres' })
  await page.getByRole('button', { name: 'Call', exact: true }).click()
  await expect(diagram.getByRole('button', { name: 'tools/call', exact: true })).toBeVisible()
  await expect(postgres).toHaveAttribute('data-lit', 'true')
  await expect(diagram.getByRole('button', { name: 'in-memory' })).toBeVisible()
  await expect(postgres).toHaveAttribute('data-lit', 'false')
  await postgres.click()
  await expect(diagram.getByText('no part of MCP')).toBeVisible()
})

test.describe('editing a frame', () => {
  // A touch screen gets the plain editor, whose text a test can read.
  test.use({ hasTouch: true, isMobile: true })

  test('an edited frame is really sent, and can be compared with the first', async ({ page }) => {
    const { traffic, rows, press } = await openAndCall(page)
    await press('Diff with another exchange')
    await resend(page, (text) => text.replace('getMonsterByName', '<img src=x>'))
    await expect(rows.last()).toContainText(/Protocol error.*<img src=x>/)
    const diff = traffic.getByRole('group', { name: 'Diff' })
    await expect(diff.getByRole('deletion').filter({ hasText: '"name": "getMonsterByName"' })).toBeVisible()
    await expect(diff.getByRole('insertion').filter({ hasText: '-32602' })).toBeVisible()
    await expect(traffic.locator('img')).toHaveCount(0)
  })

  test('a notification is never shown as waiting', async ({ page }) => {
    const { traffic, rows } = await openAndCall(page)
    await resend(page, () => '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":999}}')
    await expect(rows.last()).toContainText(/^Sent/)
    await expect(traffic).toContainText('no reply is due')
  })

  test('a frame of megabytes has a bounded preview, its true size and a download', async ({ page }) => {
    const { request } = await openAndCall(page)
    let sent = ''
    await resend(page, (text) => {
      const frame = JSON.parse(text)
      frame.params.arguments.name = 'long name '.repeat(200_000)
      return (sent = JSON.stringify(frame))
    })
    await expect(request).toContainText('Only the start of 2.0 MB is shown')
    expect((await request.textContent()).length).toBeLessThan(20_000)
    const saving = page.waitForEvent('download')
    await request.getByRole('button', { name: 'Download all' }).click()
    expect((await readFile(await (await saving).path(), 'utf8')) === sent).toBe(true)
  })
})
