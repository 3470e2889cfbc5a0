import { button } from './explore-page.ts'
import { expect } from './fixtures.ts'

export const lessonLink = (id) => `./#/learn?lesson=${id}`
export const lesson = (page) => page.getByRole('region', { name: 'Lesson' })
export const standing = (page) => lesson(page).getByRole('status').first()
export const pager = (page, name) => page.getByRole('navigation', { name: 'Course' }).getByRole('link', { name })

export async function answer(page, question, text) {
  const field = lesson(page).getByRole('textbox', { name: question })
  await field.fill(text)
  await field.press('Enter')
}

export async function useSolution(page) {
  await button(page, 'Show solution').click()
  await page.getByRole('button', { name: /Use the solution|Do it for me/ }).click()
  await expect(standing(page)).toHaveText('Lesson complete', { timeout: 120_000 })
}
