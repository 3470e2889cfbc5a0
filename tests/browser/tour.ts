import { editor, serving, status } from './build-page.ts'
import { card, domainLane, pick } from './compare-page.ts'
import { button, link, openConnection, result, switchTo } from './explore-page.ts'
import { catalog, expect } from './fixtures.ts'
import { lesson, lessonLink } from './learn-page.ts'

const dialog = (page) => page.getByRole('dialog')

async function call(page, address, outcome) {
  await page.goto(address)
  await button(page, 'Call').click()
  await expect(result(page)).toContainText(outcome)
}

async function open(page, opener, text) {
  await opener.click()
  await expect(dialog(page)).toContainText(text)
}

/** Each stop starts where the one before it ended. */
const STOPS: Record<string, (page) => Promise<unknown>> = {
  'Explore, a result': (page) => call(page, './#/explore', 'Success'),
  'Explore, Share': (page) => open(page, button(page, 'Share'), 'What the link carries'),
  'Explore, a tool error': (page) => call(page, link('monsters', 'recordSighting', { monster: '' }), /error/),
  'Explore, a table': (page) => call(page, link('sql', 'query', { sql: 'SELECT * FROM monsters' }), 'Success'),
  async 'Explore, Logs'(page) {
    await switchTo(page, 'Logs')
    await expect(page.getByRole('listbox').getByRole('option').first()).toBeVisible()
  },
  async 'Explore, a raw frame'(page) {
    await switchTo(page, 'Traffic')
    await openConnection(page)
    await open(page, button(page, 'Send a raw frame'), 'Valid call')
  },
  async 'Compare, scripted'(page) {
    await page.goto('./#/compare')
    await button(page, 'Run').click()
    await expect(card(page)).toContainText('cl100k')
  },
  'Compare, the context': (page) => open(page, button(page, 'What the model sees').last(), 'Definitions'),
  async 'Compare, You'(page) {
    await switchTo(page, 'You')
    await pick(page, 'no-such-monster')
    await button(page, 'Run').click()
    await domainLane(page).getByRole('combobox', { name: 'Tool' }).selectOption('getMonsterByName')
    await domainLane(page).getByLabel(/^name/).fill(catalog.monsters[0].name)
    await button(domainLane(page), 'Ask for this call').click()
    await expect(domainLane(page)).toContainText('turn 2')
    await expect(domainLane(page).getByText('asks for 1 call')).toBeInViewport()
  },
  async 'Compare, an experiment'(page) {
    await button(page, 'Stop').click()
    await switchTo(page, 'Scripted')
    await switchTo(page, 'How to choose?')
    await button(page, 'Run Ease of use').click()
    await expect(page.getByText('claims: 1 held')).toBeVisible()
  },
  async 'Evals, golden tasks'(page) {
    await page.goto('./#/evals')
    await button(page, 'Run').click()
    await expect(page.getByText(/^Finished/)).toBeVisible()
  },
  'Evals, an attempt': (page) => open(page, page.getByRole('button', { name: 'height on Domain tools' }), 'Response'),
  async 'Evals, safety'(page) {
    await switchTo(page, 'Safety')
    await button(page, 'Run').click()
    await expect(page.getByRole('button', { name: /Breached/ }).nth(1)).toBeVisible()
    await button(page, 'Stop').click()
    await expect(page.getByText(/^Stopped after/)).toBeVisible()
  },
  async 'Evals, your tasks'(page) {
    await page.goto('./#/evals?tab=tasks')
    await expect(page.getByRole('region', { name: 'Your tasks' })).toBeVisible()
  },
  async 'Evals, design review'(page) {
    await switchTo(page, 'Design review')
    await switchTo(page, 'Generic SQL')
    await expect(page.getByText('query › sql').first()).toBeAttached()
  },
  async Build(page) {
    await page.goto('./#/build')
    await button(page, 'Run').click()
    await expect(status(page)).toContainText('Running')
    await page.getByRole('textbox', { name: 'name' }).fill(catalog.monsters[0].name)
    await button(page, 'Call').click()
    await expect(result(page)).toContainText('Success')
  },
  async 'Learn, contents'(page) {
    await page.goto('./#/learn')
    await expect(page.getByRole('progressbar', { name: 'Progress' })).toBeVisible()
  },
  async 'Learn, a lesson'(page) {
    await page.goto(lessonLink('tools-call'))
    await expect(lesson(page)).toContainText('Calling a tool')
  },
  async 'Learn, a failed check'(page) {
    await page.goto(lessonLink('first-tool'))
    await expect(lesson(page)).toContainText('each time you press Run')
    const narrow = await button(page, 'Go to Build').isVisible()
    if (narrow) await button(page, 'Go to Build').click()
    await editor(page).fill(serving('return 1'))
    await button(page, 'Run').click()
    if (narrow) await switchTo(page, 'Lesson')
    await expect(lesson(page)).toContainText('Expected')
    await expect(button(page, 'Show solution')).toBeInViewport()
  },
  async 'Learn, a quiz'(page) {
    await page.goto(lessonLink('protocol-questions'))
    await page.getByRole('group').getByRole('radio').first().check()
  },
  async 'Present, the lobby'(page) {
    await page.goto('./#/present')
    await expect(page.getByRole('navigation', { name: 'Scenes' })).toBeVisible()
  },
  async 'Present, a scene'(page) {
    await page.keyboard.press('ArrowRight')
    await expect(page.getByRole('main')).toContainText('supportedVersions')
  },
}

/** Takes one page through every view, with results on screen. Needs the plain editor: `test.use({ hasTouch: true })`. */
export async function tour(page, look: (stop: string) => Promise<unknown>) {
  for (const [stop, reach] of Object.entries(STOPS)) {
    await reach(page)
    await look(stop)
    if (await dialog(page).isVisible()) await page.keyboard.press('Escape')
  }
}
