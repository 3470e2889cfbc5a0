import { readFileSync } from 'node:fs'
import { button, expectAccessible, link, press, result, traffic } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'

const kept = readFileSync('tests/fixtures/formats/traffic-v1.json', 'utf8')
const rows = (page) => page.getByRole('listbox', { name: 'Exchanges' }).getByRole('option')

async function importText(page, text, name = 'talk.json') {
  const choosing = page.waitForEvent('filechooser')
  await press(page, 'Import traffic')
  await (await choosing).setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) })
}

test('a recording is browsed apart from live traffic, which goes on', async ({ page }) => {
  await holdPostgres(page)
  await page.goto(link('weather', 'getWeather', { city: 'Lyon' }))
  await importText(page, kept)
  await expect(page.getByRole('heading', { name: 'Recording' })).toBeVisible()
  await expect(rows(page)).toHaveCount(JSON.parse(kept).exchanges.length)

  await rows(page).filter({ hasText: 'query' }).click()
  const detail = page.getByRole('group', { name: 'Selected exchange' })
  await expect(detail).toContainText('<img src=x>')
  await expect(detail.locator('img')).toHaveCount(0)
  await expect(page.getByText('Edit and resend')).toHaveCount(0)
  await expect(page.getByRole('radio', { name: 'Inside the server' })).toHaveCount(0)
  await page.getByRole('radio', { name: 'HTTP', exact: true }).check()
  await expect(detail).toContainText('200 OK')
  await press(page, 'Diff with another exchange')
  await rows(page).filter({ hasText: 'getMonsterByName' }).first().click()
  await expect(page.getByRole('group', { name: 'Diff' })).toContainText('+ Domain tools')
  await expectAccessible(page)

  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Lyon')
  await press(page, 'Sequence diagram')
  await expect(page.getByRole('listbox', { name: 'Frames in order' })).toContainText('getMonsterByName')
  await expect(traffic(page)).not.toContainText('getWeather')

  await button(page, 'Back to live').click()
  await expect(rows(page).last()).toContainText('getWeather')
  await expect(traffic(page)).not.toContainText('getMonsterByName')
  await expect(page.getByRole('radio', { name: 'Traffic' })).toBeFocused()
})

test('a full log is browsed to its end, and a bad file leaves it open', async ({ page }) => {
  await holdPostgres(page)
  const recording = JSON.parse(kept)
  const exchanges = Array.from({ length: 10_000 }, (_, at) => ({
    ...recording.exchanges.at(-1),
    id: at + 1,
    subject: `n${at + 1}`,
  }))
  await page.goto('./#/explore')
  await importText(page, JSON.stringify({ ...recording, exchanges }))
  await expect(traffic(page)).toContainText('10,000 ·')
  await page.getByRole('listbox', { name: 'Exchanges' }).press('End')
  await expect(rows(page).last()).toContainText('n10000')

  await importText(page, kept.slice(0, 500))
  await expect(traffic(page).getByRole('alert')).toContainText('may have been cut off')
  await expect(traffic(page)).toContainText('10,000 ·')
})
