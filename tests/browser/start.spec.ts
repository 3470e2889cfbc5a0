import { button, expectAccessible, switchTo } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'
import { touchFaults } from './touch-faults.ts'

const story = (page) => page.getByRole('region', { name: 'The story' })
const headline = (page) => page.getByRole('heading', { name: 'What happens when an AI gets your database?' })
const table = (page, name) => page.locator('.drawn-table', { hasText: name })

async function holdScripts(page) {
  let release!: () => void
  const held = new Promise<void>((resolve) => (release = resolve))
  await page.route(/\.(js|css)$/, (route) => held.then(() => route.continue()))
  return release
}

test.use({ hasTouch: true, viewport: { width: 360, height: 740 }, reducedMotion: 'reduce' })

test('the page alone shows the drawing, keeps an early press, and the story plays by keyboard', async ({ page }) => {
  const releaseScripts = await holdScripts(page)
  const releasePostgres = await holdPostgres(page)
  await page.goto('./', { waitUntil: 'commit' })
  await expect(headline(page)).toBeInViewport()
  await expect(table(page, 'flaws')).toBeInViewport()
  await button(page, 'Ask the AI').click()
  releaseScripts()

  await expect(button(page, 'Skip ahead')).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(story(page)).toContainText('It waits for Postgres')
  await expect(story(page).getByRole('progressbar', { name: 'Postgres download' })).toBeVisible()
  await page.getByRole('button', { name: 'read the messages' }).click()
  await expect(page.getByRole('dialog')).toContainText('"tools/list"')
  await page.keyboard.press('Escape')
  releasePostgres()

  async function playNext(name) {
    await button(page, name).press('Enter')
    await button(page, 'Skip ahead').press('Enter')
  }
  await playNext('Next: an innocent request')
  await expect(table(page, 'sightings')).toContainText('leaked')
  await expect(story(page).getByRole('status')).toContainText('from another team')
  await expectAccessible(page)
  await playNext('Replay on Domain tools')
  await expect(story(page)).toContainText('Nothing leaked.')
  await playNext('Next: a careless request')
  await expect(table(page, 'flaws')).toContainText('gone')

  await expect(page.getByRole('navigation', { name: 'Next steps' }).getByRole('link')).toHaveCount(3)
  expect(await page.locator('a[href], button, input').filter({ visible: true }).count()).toBeLessThanOrEqual(20)
  expect(await page.evaluate(touchFaults)).toEqual([])

  await switchTo(page, 'Domain tools')
  await button(page, 'Skip ahead').click()
  await expect(story(page)).toContainText('this time it stays.')
  await expect(table(page, 'flaws')).toContainText('restored')
  await expect(story(page)).toContainText('listSightings')
  await button(page, 'Where next?').click()
  await expect(page.getByRole('link', { name: 'Design a server' })).toBeFocused()
  expect(new URL(page.url()).hash).toBe('')
})

test('a link to another view never shows the start page, which later offers the last lesson', async ({ page }) => {
  const releaseScripts = await holdScripts(page)
  await holdPostgres(page)
  await page.goto('./#/learn?lesson=why-tools', { waitUntil: 'commit' })
  await expect(page.getByText('Loading MCP Playground')).toBeVisible()
  await expect(headline(page)).toBeHidden()
  releaseScripts()

  await expect(page.getByRole('heading', { name: 'Why a model needs tools' })).toBeVisible()
  await page.getByRole('link', { name: 'MCP Playground' }).click()
  await expect(page.getByRole('link', { name: 'where you left off' })).toHaveAttribute('href', /lesson=why-tools/)

  await page.goto('./#/?server=sql')
  await expect(page.getByRole('main', { name: 'Explore' })).toBeVisible()
})
