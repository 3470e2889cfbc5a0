import axe from 'axe-core'
import { expect } from './fixtures.ts'

export const link = (server, tool, args, more = '') =>
  `./#/explore?server=${server}&tool=${tool}&args=${encodeURIComponent(JSON.stringify(args))}${more}`
export const button = (page, name) => page.getByRole('button', { name, exact: true })
export const request = (page) => page.getByRole('region', { name: 'Request', exact: true })
export const result = (page) => page.getByRole('region', { name: 'Result' })
export const traffic = (page) => page.getByRole('region', { name: 'Traffic' })
export const switchTo = (page, name) => page.getByRole('radio', { name }).check()

export async function openConnection(page) {
  const toggle = page.getByRole('button', { name: /^Connection/ })
  if ((await toggle.getAttribute('aria-expanded')) === 'false') await toggle.click()
}

/** Build shows the caller, and Explore keeps it under Connection. */
export async function callAs(page, label) {
  const caller = page.getByRole('combobox', { name: 'Caller' })
  await caller
    .or(page.getByRole('button', { name: /^Connection/ }))
    .first()
    .waitFor()
  if (await caller.isHidden()) await openConnection(page)
  await caller.selectOption({ label })
}

/** Presses a button, after opening the menu or the folded list that holds it, if any. */
export async function press(within, name) {
  const target = within.getByRole('button', { name, exact: true, includeHidden: true })
  const menu = await target.evaluate((it) => it.closest('[popover]:not(:popover-open)')?.id)
  if (menu) await within.locator(`[popovertarget="${menu}"]`).click()
  await target.evaluate((it) => it.closest('details:not([open])')?.querySelector('summary').click())
  await target.click()
}

export async function expectAccessible(page, runOnly?: string[]) {
  if (await page.evaluate(() => !window['axe'])) await page.evaluate(axe.source)
  const { violations } = await page.evaluate((options) => window['axe'].run(options), {
    resultTypes: ['violations'],
    ...(runOnly && { runOnly }),
  })
  expect.soft(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([])
}
