import { expect } from './fixtures.ts'

export const sqlLane = (page) => page.getByRole('region', { name: 'Generic SQL' })
export const domainLane = (page) => page.getByRole('region', { name: 'Domain tools' })
export const card = (page) => page.getByRole('region', { name: 'Score card' })
export const question = (page) => page.getByRole('textbox', { name: 'Question', exact: true })
export const cells = (page, measure) =>
  card(page)
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: measure, exact: true }) })
    .getByRole('cell')
export const pick = (page, task) => page.getByRole('combobox', { name: 'Golden questions' }).selectOption(task)

export async function openCompare(page) {
  await page.goto('./#/compare')
  await expect(question(page)).not.toHaveValue('')
}
