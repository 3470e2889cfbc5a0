import { button, callAs, expectAccessible, link, press, request, result } from './explore-page.ts'
import { expect, test } from './fixtures.ts'

for (const [revision, transport] of [
  ['2026-07-28', 'memory'],
  ['2025-11-25', 'http'],
])
  test(`a guest becomes an admin and deletes a sighting by confirming (${revision}, ${transport})`, async ({
    page,
  }) => {
    await page.goto(link('monsters', 'listSightings', { limit: 2 }, `&revision=${revision}&transport=${transport}`))
    await button(page, 'Call').click()
    await expect(result(page)).toContainText('forbidden')
    await button(result(page), 'Admin · north').click()
    await button(page, 'Call').click()
    await expect(result(page)).toContainText('E-mail addresses were masked')
    await expect(result(page).getByText('Data, not instructions')).toHaveCount(2)
    await expectAccessible(page)

    await result(page).getByRole('button', { name: 'Fill in deleteSighting' }).first().click()
    await expect(request(page)).toContainText('Reset or a reload undoes')
    await expect(page).toHaveURL(/deleteSighting&args/)
    expect(page.url()).not.toContain('demo-')
    const id = await request(page).getByRole('textbox', { name: 'id', exact: true }).inputValue()

    const dialog = page.getByRole('dialog', { name: 'Domain tools asks' })
    for (const no of ['Decline', 'Cancel']) {
      await button(page, 'Call').click()
      await expect(dialog).toContainText(id)
      await button(dialog, no).click()
      await expect(button(page, 'Stop')).toBeHidden()
      await expect(result(page)).toContainText('not_confirmed')
    }
    await button(page, 'Call').click()
    await button(dialog, 'Accept').click()
    await expect(dialog.getByRole('alert')).toContainText('Required, but still empty: confirm.')
    await dialog.getByLabel('confirm', { exact: true }).check()
    await expectAccessible(page)
    await button(dialog, 'Accept').click()
    await expect(result(page)).toContainText(`Deleted sighting ${id}`)
  })

for (const revision of ['2026-07-28', '2025-11-25'])
  test(`a question goes away with its connection (${revision})`, async ({ page }) => {
    await page.goto(link('monsters', 'listSightings', {}, `&revision=${revision}`))
    await callAs(page, 'Admin · south')
    await button(page, 'Call').click()
    await result(page).getByRole('button', { name: 'Fill in deleteSighting' }).first().click()
    await button(page, 'Call').click()
    await expect(page.getByRole('dialog')).toBeVisible()
    await page.goto('./#/explore?server=monsters&transport=http')
    await expect(page.getByRole('dialog')).toBeHidden()
  })

test('a wrong token is refused, and over HTTP leaves no list behind', async ({ page }) => {
  await page.goto('./#/explore')
  await callAs(page, 'Wrong token')
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('unauthenticated')

  await page.goto('./#/explore?server=monsters&transport=http')
  await expect(request(page).getByRole('alert')).toContainText('401')
  await expect(page.getByRole('list', { name: 'Tools' })).toBeHidden()
  await button(request(page), 'Guest').click()
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Success')
})

test('a burst meets the rate limit of one caller only', async ({ page }) => {
  await page.goto('./#/explore')
  await press(page, 'Burst')
  const burst = page.getByRole('group', { name: 'Burst' })
  await expect(burst).toContainText('60 served, 10 refused')
  await expect(burst).toContainText(/must wait \d+ s/)
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('rate_limited')
  await callAs(page, 'Viewer · north')
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Success')
})

test('a draft that used defineTool opens whole, and gives way to the new starting code', async ({ page }) => {
  const code = "import { defineTool, serveTools } from './guards.ts'\n// My own work"
  await page.goto('./#/learn?lesson=scope-and-redaction')
  const editor = page.getByRole('textbox', { name: 'server.ts' })
  await editor.focus()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.insertText(code)
  await expect(page.getByRole('note')).toContainText('registerTool')
  await page.reload()
  await expect(page.getByRole('region', { name: 'Code' })).toContainText('My own work')
  await button(page, 'Use the new starting code').click()
  await expect(page.getByRole('note')).toBeHidden()
  await page.getByRole('button', { name: /^Earlier/ }).click()
  await expect(page.getByRole('dialog')).toContainText('My own work')
})
