import { editor, serving } from './build-page.ts'
import { button, callAs, expectAccessible, link, openConnection, result, switchTo } from './explore-page.ts'
import { catalog, expect, test } from './fixtures.ts'
import { answer, choose, lesson, lessonLink, pager, standing, useSolution } from './learn-page.ts'

// A touch screen keeps the plain editor, which can be filled.
test.use({ hasTouch: true })

test('the first screen offers the course once, and downloads none of it', async ({ page }) => {
  const scripts: Promise<string>[] = []
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text().catch(() => '')))
  await page.goto('./#/explore')
  await button(page, 'Call').click()
  await expect(result(page).getByRole('heading').first()).toBeInViewport()
  await expect(page.getByText('Postgres ready')).toBeVisible()
  expect((await Promise.all(scripts)).some((text) => text.includes('# Calling a tool'))).toBe(false)

  await button(page, 'No thanks').click()
  await page.reload()
  await expect(button(page, 'Call')).toBeVisible()
  await expect(page.getByRole('link', { name: 'Take the course' })).toHaveCount(0)
})

test('a lesson sets itself up from any state, and leaves damaged data for the visitor to restore', async ({ page }) => {
  await page.goto('./#/explore')
  await callAs(page, 'Wrong token')
  await page.goto(link('sql', 'query', { sql: 'COMMIT; DROP TABLE flaws' }, '&transport=http&revision=2025-11-25'))
  await page.getByRole('switch', { name: 'Naive server' }).check()
  await button(page, 'Call').click()
  await expect(button(page, 'Restore the data')).toBeVisible()

  await page.goto(lessonLink(' Tools-Call'))
  await expect(standing(page)).toHaveText('0 of 3 done')
  await expect(page.getByRole('radio', { name: 'Domain tools' })).toBeChecked()
  await button(page, 'Restore the data').click()
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Success')

  await choose(page, /first block/, 'image')
  await expect(lesson(page)).toContainText(/Expected the type of the first block.*Got image/)
  await button(page, 'Hint').click()
  await expect(button(page, 'Another hint')).toBeVisible()
  await expectAccessible(page)
})

test('each lesson has its own draft, a solution keeps the attempt, and Build keeps its own', async ({ page }) => {
  const attempt = serving('return 1', 'myAttempt')
  await page.goto(lessonLink('first-tool'))
  await editor(page).fill('const = 1')
  await button(page, 'Run').click()
  await expect(lesson(page)).toContainText('Expected a server that starts')
  await editor(page).fill(attempt)
  await pager(page, 'Next').click()
  await expect(editor(page)).not.toHaveValue(attempt)
  await pager(page, 'Previous').click()
  await page.reload()
  await expect(editor(page)).toHaveValue(attempt)

  await button(page, 'Show solution').click()
  await expect(page.getByRole('deletion').filter({ hasText: 'myAttempt' })).toBeVisible()
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await useSolution(page)
  await button(page, 'Earlier (1)').click()
  await button(page, 'Restore').click()
  await expect(editor(page)).toHaveValue(attempt)

  await page.getByRole('link', { name: 'Build', exact: true }).click()
  await expect(lesson(page)).toHaveCount(0)
  await expect(editor(page)).toHaveValue(/getMonsterByName/)
})

test('progress shows in a second tab, and a file carries it to another browser', async ({ page, context }) => {
  const other = await context.newPage()
  await other.goto(lessonLink('no-such-lesson'))
  await expect(other.getByRole('alert')).toContainText('There is no lesson called')
  await page.goto(lessonLink('first-tool'))
  await useSolution(page)
  await expect(other.getByText(/^1 of \d+ done/)).toBeVisible()

  const [file] = await Promise.all([other.waitForEvent('download'), button(other, 'Export').click()])
  await page.close()
  await other.evaluate(() => localStorage.clear())
  await other.goto('./#/learn')
  await other.reload()
  await expect(other.getByText(/^0 of \d+ done/)).toBeVisible()
  const [chooser] = await Promise.all([other.waitForEvent('filechooser'), button(other, 'Import').click()])
  await chooser.setFiles(await file.path())
  await expect(other.getByRole('alert')).toHaveText('Imported 1 finished page and 1 draft.')
  await expect(other.getByRole('link', { name: 'Continue: Narrow verbs' })).toBeVisible()
})

test('a lesson that is passed partly in each of two tabs counts, and a reload keeps its set-up', async ({
  page,
  context,
}) => {
  await page.goto(lessonLink('transports'))
  await openConnection(page)
  await switchTo(page, 'Streamable HTTP')
  await button(page, 'Call').click()
  await expect(standing(page)).toHaveText('1 of 3 done')

  const other = await context.newPage()
  await other.goto(lessonLink('transports'))
  await expect(result(other)).toContainText('Success')
  await callAs(other, 'Wrong token')
  await expect(other.getByRole('region', { name: 'Traffic' })).toContainText('401')
  await answer(other, /HTTP status/, '401')
  await choose(page, /Which header/, 'mcp-name')
  await expect(standing(other)).toHaveText('Lesson complete')
  await page.goto('./#/learn')
  await expect(page.getByText(/^1 of \d+ done/)).toBeVisible()
})

test('a lesson can be read when neither Postgres nor its view will load', async ({ page, context }) => {
  await context.route(/\/assets\/Compare-|\.(zst|wasm|gz|bin)\b/, (route) => route.abort())
  await page.goto(lessonLink('why-tools'))
  await expect(page.getByText('Postgres failed')).toBeVisible()
  await expect(page.getByText('Compare could not be shown')).toBeVisible()
  await expect(lesson(page).getByRole('heading', { name: 'Why a model needs tools' })).toBeVisible()

  await page.goto(lessonLink('first-tool'))
  await button(page, 'Run').click()
  await expect(lesson(page).getByRole('alert')).toContainText('The checks could not run')
})

test('on a phone the lesson and the view are a tap apart', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 })
  await page.emulateMedia({ colorScheme: 'dark' })
  await page.goto(lessonLink('tools-call'))
  await expect(lesson(page)).toBeVisible()
  await button(page, 'Go to Explore').click()
  await expect(lesson(page)).toBeHidden()
  await button(page, 'Call').click()
  await expect(result(page)).toContainText(new RegExp(catalog.monsters.map(({ name }) => name).join('|')))
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  await switchTo(page, 'Lesson')
  await choose(page, /first block/, 'text')
  await expect(standing(page)).toHaveText('1 of 3 done')

  await page.goto(lessonLink('first-tool'))
  await button(page, 'Go to Build').click()
  await button(page, 'Run').click()
  await expect(page.getByText(/^Not yet\. Expected a tool called getMonsterByName/)).toBeInViewport()
})

test('a lesson opens with a task in sight, and its text stays put while the tasks are done', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 })
  await page.goto(lessonLink('why-tools'))
  const task = lesson(page).locator('[aria-current=step]')
  await expect(task).toBeInViewport({ ratio: 1 })
  await expect(lesson(page).getByRole('img', { name: 'You ask the host' })).toBeInViewport({ ratio: 1 })
  await expect(page.locator('.lane')).toHaveCount(1)

  await pager(page, 'Next').click()
  const title = lesson(page).getByRole('heading', { name: 'Break out of read-only' })
  const before = await title.boundingBox()
  await button(page, 'Call').click()
  await expect(task).toContainText('Turn Naive server on')
  await page.getByRole('switch', { name: 'Naive server' }).check()
  await button(page, 'Call').click()
  await expect(button(page, 'Restore the data')).toBeInViewport()
  await expect(task).toContainText('The table is really gone')
  await expect(task).toBeInViewport({ ratio: 0.95 })
  await button(page, 'Hint').click()
  expect(await title.boundingBox()).toEqual(before)
  await expect(lesson(page).getByRole('link', { name: 'security considerations' })).toHaveAttribute(
    'href',
    'https://modelcontextprotocol.io/specification/2026-07-28/server/tools#security-considerations',
  )

  await page.goto(lessonLink('transports'))
  await expect(page.getByRole('radiogroup', { name: 'Transport' })).toBeVisible()
  await page.goto('./#/compare')
  await expect(page.locator('.lane')).toHaveCount(2)
})

test('the shop starts from an empty editor, and its tables can be tried by hand', async ({ page }) => {
  await page.goto(lessonLink('design-a-shop'))
  await expect(editor(page)).toBeEmpty()
  await useSolution(page)
  await expect(lesson(page).getByRole('img', { name: 'Done:' })).toHaveCount(5)
  await page.getByText('listProducts', { exact: true }).first().click()
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('price_cents')
  await expect(button(page, 'Restore the data')).toHaveCount(0)
})

const FIRST_EDITION = `why-tools host-client-server tools-list tools-call resources-and-prompts transports two-revisions
  be-the-model break-out change-the-schema choose first-tool narrow-verbs input-contracts output-shape paging
  resource-and-prompt idempotency authentication scope-and-redaction rate-limits prompt-injection logs-and-traces
  golden-and-safety take-it-home protocol-questions choose-questions design-questions guard-questions trust-questions`.split(
  /\s+/,
)

test('somebody who finished the first edition keeps every tick, and is shown what is new', async ({ page }) => {
  await page.goto('./#/learn')
  const main = page.getByRole('main')
  await expect(main.getByRole('heading', { level: 3 })).toHaveText([/Works/, /Shaped/, /Scales/, /Governed/])
  const added = main.getByRole('link', { name: / New$/ })
  await expect(added).toHaveCount(0)

  const file = { format: 'mcp-playground-progress', version: 1, done: FIRST_EDITION, drafts: [] }
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import').click()])
  await chooser.setFiles({ name: 'p.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(file)) })
  await expect(main.getByRole('img', { name: 'Done:' })).toHaveCount(FIRST_EDITION.length)
  await expect(added).toHaveCount((await main.getByRole('listitem').count()) - FIRST_EDITION.length)
  await expectAccessible(page)
  await page.goto(lessonLink('ending'))
  await page.reload()
  await expect(main).toContainText('You have done all of the course’s first edition')
  await pager(page, 'Previous').click()
  await button(page, 'Contents').click()
  await expect(page.getByRole('dialog').locator('[aria-current]')).toBeInViewport()
})
