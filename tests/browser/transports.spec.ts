import { button, expectAccessible, link, openConnection, result, switchTo, traffic } from './explore-page.ts'
import { delayWatchdog, expect, holdPostgres, test } from './fixtures.ts'

test('the diagram and the link follow the transport, and weather has no Postgres', async ({ page }) => {
  await holdPostgres(page)
  const diagram = page.getByRole('group', { name: 'Live diagram' })
  await page.goto('./#/explore')
  await openConnection(page)
  await switchTo(page, 'Streamable HTTP')
  await expect(button(diagram, 'HTTP')).toBeVisible()
  await expect(button(diagram, 'Postgres')).toBeVisible()
  await expect(page).toHaveURL(/transport=http/)
  await switchTo(page, 'Weather')
  await expect(button(diagram, 'Postgres')).toBeHidden()
  await page.goBack()
  await page.goBack()
  await expect(button(diagram, 'in-memory')).toBeVisible()
})

for (const revision of ['2026-07-28', '2025-11-25'])
  for (const transport of ['memory', 'http']) {
    const wiring = `&revision=${revision}&transport=${transport}`

    test(`progress, Stop and list changes show (${revision}, ${transport})`, async ({ page }) => {
      await delayWatchdog(page)
      await page.goto(link('sql', 'query', { sql: 'SELECT pg_sleep(60)' }, wiring))
      await expect(page.getByText('Postgres ready')).toBeVisible()
      await button(page, 'Call').click()
      await expect(result(page)).toContainText('No result after')
      await button(page, 'Stop').click()
      await expect(result(page)).toContainText('Stopped')
      await expect(traffic(page)).toContainText('Cancelled')

      await page.getByRole('switch', { name: 'Naive' }).check()
      await button(page, 'Try COMMIT; DROP TABLE').click()
      await button(page, 'Call').click()
      await expect(page.getByText('Listed again after')).toBeVisible()
      await expect(button(page, 'ragmonsters.monsters')).toBeHidden()
    })

    test(`raw frames get a reply or an explanation (${revision}, ${transport})`, async ({ page }) => {
      await holdPostgres(page)
      await page.goto(`./#/explore?server=weather${wiring}`)
      await openConnection(page)
      await button(page, 'Send a raw frame').click()
      const dialog = page.getByRole('dialog')
      for (const [example, outcome] of [
        ['Valid call', /repeats your id/],
        ['Unknown method', /-32601/],
        ['Notification', /no reply is due/],
        [/^Missing/, /"error"/],
        ['Not JSON', transport === 'http' ? /Refused with HTTP 400/ : /Silence\. A server drops/],
        ['Valid call', /repeats your id/],
      ]) {
        await button(dialog, example).click()
        await button(dialog, 'Send').click()
        await expect(dialog.getByRole('region', { name: 'Reply' })).toContainText(outcome)
      }
      if (transport === 'http') await expectAccessible(page)
    })
  }
