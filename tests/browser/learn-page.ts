import { button } from './explore-page.ts'
import { expect } from './fixtures.ts'

export const lessonLink = (id) => `./#/learn?lesson=${id}`
export const lesson = (page) => page.getByRole('region', { name: 'Lesson' })
export const standing = (page) => lesson(page).getByRole('status').first()
export const pager = (page, name) => page.getByRole('navigation', { name: 'Course' }).getByRole('link', { name })

export const choose = (page, question, option) =>
  lesson(page).getByRole('group', { name: question }).getByRole('button', { name: option, exact: true }).click()

export async function answer(page, question, text) {
  const field = lesson(page).getByLabel(question)
  await field.fill(text)
  await field.press('Enter')
}

export async function useSolution(page) {
  await button(page, 'Show solution').click()
  await page.getByRole('button', { name: /Use the solution|Do it for me/ }).click()
  await expect(standing(page)).toHaveText('Lesson complete', { timeout: 120_000 })
}
