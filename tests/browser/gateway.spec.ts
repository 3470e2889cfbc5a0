import { readFileSync } from 'node:fs'
import { button, expectAccessible, link, press, result, traffic } from './explore-page.ts'
import { expect, test } from './fixtures.ts'

test('a report through the gateway shows as two hops, in the audit log and in the outbox', async ({ page }) => {
  const report = { to: 'base@example.org', subject: 'Day 1', body: '<b>All well.</b>', idempotencyKey: 'r' }
  await page.goto(link('gateway', 'expeditions_sendReport', report))
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Success')
  await expect(page.getByRole('group', { name: 'Live diagram' })).toContainText(/Gateway.*expeditions/)

  const detail = page.getByRole('group', { name: 'Selected exchange' })
  await button(detail, 'Second hop, to expeditions').click()
  await expect(detail).toContainText('the client is part of gateway')
  await expect(button(detail, 'First hop, to gateway')).toBeVisible()
  await expectAccessible(page)

  const downloading = page.waitForEvent('download')
  await press(traffic(page), 'Export traffic')
  const { exchanges } = JSON.parse(readFileSync(await (await downloading).path(), 'utf8'))
  expect(exchanges.at(-1)).toMatchObject({ client: 'gateway', server: 'expeditions', subject: 'sendReport' })

  await button(page, 'Audit log').click()
  await expect(page.getByRole('listbox', { name: 'Log lines' }).getByRole('option')).toHaveText([
    /gateway expeditions_sendReport/,
  ])

  await button(page, 'Pretend outbox (1)').click()
  await expect(page.getByRole('dialog')).toContainText('To base@example.org<b>All well.</b>')
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: /^Reset/ }).click()
  await expect(button(page, 'Pretend outbox (0)')).toBeVisible()
})
