import { domainLane, openCompare } from './compare-page.ts'
import { button, link, openConnection, press, result, switchTo, traffic } from './explore-page.ts'
import { delayWatchdog, expect, holdPostgres, test } from './fixtures.ts'

const goTo = (page, name) => page.getByRole('link', { name, exact: true }).click()

test('a suite stops at once while Postgres is still downloading', async ({ page }) => {
  await holdPostgres(page)
  await page.goto('./#/evals')
  await button(page, 'Run').click()
  await button(page, 'Stop').click()
  await expect(page.getByRole('main').getByRole('status')).toContainText('Stopped after 0 of')
})

test('a call and a reset say that they wait for a suite, and go on after it', async ({ page }) => {
  await page.goto('./#/evals?tab=safety')
  await button(page, 'Run').click()
  await expect(page.getByRole('main').getByRole('status')).toContainText(/Running: [1-9]/)
  await button(page, 'Reset database').click()
  await expect(page.getByText('The reset waits')).toBeAttached()
  await goTo(page, 'Explore')
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('give the database back')
  await goTo(page, 'Evals')
  await button(page, 'Stop').click()
  await goTo(page, 'Explore')
  await expect(result(page)).toContainText('Success')
})

test('a comparison that waits for a suite says so, and stops at once', async ({ page }) => {
  await openCompare(page)
  await page.goto('./#/evals?tab=safety')
  await button(page, 'Run').click()
  await expect(page.getByRole('main').getByRole('status')).toContainText(/Running: [1-9]/)
  await goTo(page, 'Compare')
  await button(page, 'Run').click()
  await expect(domainLane(page)).toContainText('Waiting for the database')
  await button(page, 'Stop').click()
  await expect(domainLane(page)).toContainText('Stopped')
  await goTo(page, 'Evals')
  await expect(page.getByRole('main').getByRole('status')).toContainText('Running')
})

test('a change of revision explains the call that it ends, and warns before that frame is resent', async ({ page }) => {
  await delayWatchdog(page)
  await page.goto(link('sql', 'query', { sql: 'SELECT pg_sleep(60)' }))
  await button(page, 'Call').click()
  await openConnection(page)
  await switchTo(page, '2025-11-25')
  await expect(result(page)).toContainText('The host hung up')
  await traffic(page)
    .getByRole('option', { name: /tools\/call/ })
    .click()
  await press(page, 'Edit and resend')
  await expect(page.getByRole('dialog')).toContainText('written for 2026-07-28')
})
