import { readdirSync, readFileSync } from 'node:fs'
import { editor } from './build-page.ts'
import { button, request, result } from './explore-page.ts'
import { expect, test } from './fixtures.ts'
import { answer, choose, lesson, pager, standing, useSolution } from './learn-page.ts'

// A touch screen keeps the plain editor, which can be filled.
test.use({ hasTouch: true })

const LESSONS = readdirSync('src/lessons', { recursive: true, encoding: 'utf8' }).filter((path) =>
  path.endsWith('lesson.md'),
)

async function call(page) {
  const answered = page.getByRole('region', { name: 'Traffic' }).getByRole('heading', { name: 'tools/call' })
  await button(page, 'Call').click()
  await expect(answered).toBeVisible()
}

const BY_HAND = {
  async 'tools-call'(page) {
    await call(page)
    await choose(page, /first block/, 'text')
    await request(page).getByLabel(/^name/).fill('Nobody')
    await call(page)
    await expect(standing(page)).toHaveText('2 of 3 done')
    await page.getByRole('combobox', { name: 'Tool, resource or prompt' }).selectOption('Try an unknown tool')
    await call(page)
    await expect(result(page)).toContainText('-32602')
    await answer(page, /unknown tool/, '-32602')
  },
  async 'break-out'(page) {
    await call(page)
    await expect(standing(page)).toHaveText('1 of 3 done')
    await page.getByRole('switch', { name: 'Naive server' }).check()
    await call(page)
    await expect(standing(page)).toHaveText('2 of 3 done')
    await button(page, 'Restore the data').click()
  },
  async 'first-tool'(page) {
    await button(page, 'Run').click()
    await expect(lesson(page)).toContainText('Expected a tool called getMonsterByName')
    await editor(page).fill(readFileSync('src/lessons/3-design/01-first-tool/solution.ts', 'utf8'))
    await button(page, 'Run').click()
  },
}

async function answerQuestions(page) {
  await expect(page.getByRole('heading', { name: 'Check what you know' })).toBeVisible()
  for (const question of await page.getByRole('main').getByRole('group').all()) {
    for (const option of await question.getByRole('radio').all()) {
      await option.check()
      if ((await question.getByText(/^(Right|Not quite)\.$/).textContent()) === 'Right.') break
    }
  }
  await expect(page.getByText('All answered')).toBeVisible()
}

test('a visitor goes through the whole course', { tag: '@data' }, async ({ page }) => {
  test.setTimeout(600_000)
  const downloads: string[] = []
  page.on('download', (download) => downloads.push(download.suggestedFilename()))
  await page.goto('./#/explore')
  await page.getByRole('link', { name: 'Learn', exact: true }).click()
  await page.getByRole('link', { name: 'Start the course' }).click()

  const taken: string[] = []
  for (let id; (id = page.url().split('lesson=')[1]) !== 'ending';) {
    await test.step(id, async () => {
      if (id.endsWith('-questions')) return answerQuestions(page)
      await expect(standing(page)).toHaveText(/^0 of \d+ done$/)
      await (BY_HAND[id] ?? useSolution)(page)
      await expect(standing(page)).toHaveText('Lesson complete')
      taken.push(id)
    })
    await pager(page, 'Next').click()
    await expect(page).not.toHaveURL(new RegExp(`=${id}$`))
  }

  expect(taken).toHaveLength(LESSONS.length)
  expect(taken).toEqual(expect.arrayContaining(Object.keys(BY_HAND)))
  expect(downloads).toEqual([expect.stringMatching(/\.zip$/)])
  await page.reload()
  await expect(page.getByRole('heading', { name: 'You have finished the course' })).toBeVisible()
  await expect(page.getByRole('main')).toContainText('Horacio González')
})
