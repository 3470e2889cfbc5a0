import axe from 'axe-core'
import { expect } from './fixtures.ts'

export const link = (server, tool, args, more = '') =>
  `./#/explore?server=${server}&tool=${tool}&args=${encodeURIComponent(JSON.stringify(args))}${more}`
export const button = (page, name) => page.getByRole('button', { name, exact: true })
export const request = (page) => page.getByRole('region', { name: 'Request', exact: true })
export const result = (page) => page.getByRole('region', { name: 'Result' })
export const traffic = (page) => page.getByRole('region', { name: 'Traffic' })
export const switchTo = (page, name) => page.getByRole('radio', { name }).check()
export const callAs = (page, label) => page.getByRole('combobox', { name: 'Caller' }).selectOption({ label })

export async function expectAccessible(page, runOnly?: string[]) {
  if (await page.evaluate(() => !window['axe'])) await page.evaluate(axe.source)
  const { violations } = await page.evaluate((options) => window['axe'].run(options), {
    resultTypes: ['violations'],
    ...(runOnly && { runOnly }),
  })
  expect.soft(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([])
}
