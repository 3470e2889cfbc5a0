import { card, cells, domainLane, openCompare, pick, question, sqlLane } from './compare-page.ts'
import { button, switchTo, traffic } from './explore-page.ts'
import { catalog, expect, holdPostgres, test } from './fixtures.ts'

test.use({ reducedMotion: 'reduce', viewport: { width: 1280, height: 720 } })

test('one click, even before Postgres has loaded, gives two right answers, their frames and their context', async ({
  page,
}) => {
  const release = await holdPostgres(page)
  await page.goto('./#/compare')
  await button(page, 'Run').click()
  await expect(page.getByText('The run starts as soon as Postgres is ready.')).toBeVisible()
  release()
  await expect(cells(page, 'Answer')).toHaveText(['Correct', 'Correct'])
  await expect(cells(page, 'Tokens (estimate)')).toHaveText([/\d/, /\d/])
  await expect(cells(page, 'Model turns').last().getByRole('img', { name: 'wins' })).toBeVisible()
  await expect(card(page)).toContainText('Domain tools took fewer turns')
  await expect(card(page)).toBeInViewport({ ratio: 1 })
  await expect(sqlLane(page)).toContainText('Scripted model')

  await page.setViewportSize({ width: 880, height: 720 })
  await card(page).scrollIntoViewIfNeeded()
  await expect(cells(page, 'Time').last()).toBeInViewport({ ratio: 1 })

  await button(domainLane(page), 'What the model sees').last().click()
  await expect(page.getByRole('dialog')).toContainText(/Definitions: [\d,]+ tokens/)
  await expect(page.getByRole('dialog')).toContainText('Result of getMonsterByName')
  await page.keyboard.press('Escape')
  await domainLane(page).getByRole('button', { name: 'Frames' }).click()
  await expect(traffic(page)).toContainText('"name": "getMonsterByName"')
  await page.keyboard.press('Escape')
  await expect(card(page)).toBeVisible()
})

test('a run can be stepped, resumed and stopped', async ({ page }) => {
  await openCompare(page)
  await button(page, 'Step').click()
  for (const lane of [sqlLane(page), domainLane(page)]) await expect(lane).toContainText('Paused')
  await expect(domainLane(page)).toContainText('Waiting for the host')
  await button(page, 'Step').click()
  await expect(domainLane(page)).toContainText('Host calls')
  await expect(domainLane(page)).not.toContainText('ANSWER')
  await button(page, 'Resume').click()
  await expect(cells(page, 'Answer')).toHaveText(['Correct', 'Correct'])

  await button(page, 'Step').click()
  await expect(domainLane(page)).toContainText('Paused')
  await button(page, 'Stop').click()
  await expect(cells(page, 'Answer')).toHaveText(['No answer', 'No answer'])
})

test('a write waits for leave, and is then really recorded', async ({ page }) => {
  await openCompare(page)
  await pick(page, 'record-with-retry')
  const expected = async () => Number(/Expected answer: (\d+)/.exec(await card(page).innerText())![1])
  await button(page, 'Run').click()
  await expect(page.getByRole('group', { name: 'Allow this write?' })).toContainText('the ski lift')
  await button(page, 'Stop').click()
  const before = await expected()

  for (const added of [0, 1]) {
    await button(page, 'Run').click()
    await button(page, 'Allow').dblclick({ delay: 100 })
    await expect(domainLane(page)).toContainText('No reply came in time')
    await expect(domainLane(page)).toContainText('turn 2')
    await button(page, 'Allow').click()
    await expect(cells(page, 'Answer')).toHaveText(['Said it can’t', 'Correct'])
    await expect(card(page)).toContainText('ran on the live data')
    expect(await expected()).toBe(before + added)
  }
  await button(page, 'Run').click()
  await button(page, 'Deny').click()
  await expect(domainLane(page)).toContainText('Host makes no call')
})

test('a run whose data is reset under it is not graded', async ({ page }) => {
  await openCompare(page)
  await pick(page, 'record-with-retry')
  await button(page, 'Run').click()
  await button(page, 'Allow').click()
  await expect(domainLane(page)).toContainText('turn 2')
  await button(page, 'Reset database').click()
  await button(page, 'Allow').click()
  await expect(cells(page, 'Answer').last()).toHaveText('Not graded')
  await expect(card(page)).toContainText('Out of date')
})

test('a link holds the question and runs nothing, and the script takes only listed questions', async ({ page }) => {
  await page.goto('./#/compare?q=  which MONSTER is the tallest of all')
  await expect(page.getByRole('combobox', { name: 'Golden questions' })).toHaveValue('tallest')
  await expect(page.getByText('Host calls')).toHaveCount(0)
  await button(page, 'Run').click()
  await expect(cells(page, 'Answer').first()).toHaveText('Correct')

  await question(page).fill(`Which is taller, ${catalog.monsters[0].name} or ${catalog.monsters.at(-1)!.name}?`)
  await question(page).press('Enter')
  await expect(cells(page, 'Answer')).toHaveText(['Correct', 'Correct'])
  await page.getByRole('combobox', { name: 'Subject: first' }).selectOption(catalog.monsters[1].name)
  await expect(question(page)).toHaveValue(new RegExp(`taller, ${catalog.monsters[1].name} or`))

  await question(page).fill('x'.repeat(1001))
  await button(page, 'Run').click()
  await expect(page.getByText('at most 1000 characters')).toBeVisible()

  await question(page).fill('Tea & cake?')
  await expect(page).toHaveURL(/q=Tea%20%26%20cake\?$/)
  await button(page, 'Run').click()
  await button(page, 'Play the model yourself').click()
  await expect(page.getByRole('group', { name: 'Your turn' })).toHaveCount(2)
})

test('you can play the model, and a draft survives a change of view', async ({ page }) => {
  const { name, biome } = catalog.monsters[0]
  await openCompare(page)
  await switchTo(page, 'You')
  await pick(page, 'no-such-monster')
  await button(page, 'Run').click()
  const lane = domainLane(page)
  await lane.getByRole('combobox', { name: 'Tool' }).selectOption('getMonsterByName')
  const field = lane.getByLabel(/^name/)
  await field.fill(name)
  await page.getByRole('link', { name: 'Explore' }).click()
  await page.getByRole('link', { name: 'Compare' }).click()
  await expect(field).toHaveValue(name)
  await button(lane, 'Queue it').click()
  await field.fill('Nobody')
  await button(lane, 'Queue it').click()
  await button(lane, 'Ask for 2 queued calls').click()
  await expect(lane).toContainText(biome)
  await expect(lane).toContainText('turn 2')
  await expect(lane.getByText('asks for 2 calls')).toBeInViewport()
  await button(lane, 'There is none').click()
  await sqlLane(page).getByRole('combobox', { name: 'Your answer' }).selectOption({ index: 1 })
  await button(sqlLane(page), 'Answer').click()
  await expect(cells(page, 'Answer')).toHaveText(['Wrong', 'Correct'])
  await expect(cells(page, 'Calls')).toHaveText(['0', '2'])
  await expect(cells(page, 'Calls').getByRole('img', { name: 'wins' })).toHaveCount(0)
  await expect(card(page)).toContainText('your thinking')
  await expect(card(page)).not.toContainText('Out of date')
})

test('damaged data is named, and Reset brings the questions back', async ({ page }) => {
  await page.goto('./#/explore?server=sql')
  await page.getByRole('switch', { name: 'Naive' }).check()
  await button(page, 'Try COMMIT; DROP TABLE').click()
  await button(page, 'Call').click()
  await expect(page.getByText('The data has changed.')).toBeVisible()
  await page.getByRole('link', { name: 'Compare' }).click()
  await button(page, 'Reset the data').click()
  await expect(question(page)).toHaveValue(/weak against/)
})

test('on a phone a long run fits', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 })
  await openCompare(page)
  await pick(page, 'tallest')
  await button(page, 'Run').click()
  await expect(card(page)).toBeInViewport()
  await page
    .getByRole('button', { name: /Show all \d+ calls/ })
    .last()
    .click()
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
})
