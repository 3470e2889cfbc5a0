import { listen } from '../../src/cli/site.ts'
import { button, expectAccessible, result } from './explore-page.ts'
import { expect, test } from './fixtures.ts'

async function embedCode(page, what) {
  await button(page, 'Share').click()
  await button(page, 'Embed').click()
  await page.getByRole('radio', { name: what }).check()
  const html = await page.getByRole('textbox', { name: 'HTML' }).inputValue()
  await page.keyboard.press('Escape')
  return html
}

const overflow = (frame) =>
  frame.locator('main').evaluate((main) => main.scrollHeight - main.clientHeight + main.scrollWidth - main.clientWidth)

test('embeds work on another site with storage blocked, and load Postgres only when used', async ({ page, allow }) => {
  await page.goto('./#/explore?server=sql&tool=query&args={"sql":"SELECT 6 * 7 AS \\"<answer>\\""}')
  const codes = [await embedCode(page, 'This call'), await embedCode(page, /drawing/)]
  await page.goto('./#/compare')
  await expect(page.getByRole('textbox', { name: 'Question' })).not.toBeEmpty()
  codes.push(await embedCode(page, 'This comparison'))
  codes.push(codes[0].replace(/#[^"]*/, '#/explore?server=remote&tool=x'))

  const blog = await listen((_, response) =>
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(codes.join('')),
  )
  const url = blog.url.replace('127.0.0.1', 'blog.localhost')
  allow.origin(url)
  await page.goto('about:blank')
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError')
      },
    }),
  )
  const fetched: string[] = []
  page.context().on('request', (request) => fetched.push(request.url()))
  await page.setViewportSize({ width: 1480, height: 940 })
  await page.goto(url)
  await blog.close()
  const [call, story, comparison, refused] = [0, 1, 2, 3].map((at) => page.frameLocator('iframe').nth(at))
  await expect(refused.getByRole('alert')).toContainText('Its server is “remote”')
  for (const ready of [button(call, 'Call'), button(story, 'Ask the AI'), button(comparison, 'Run')])
    await expect(ready).toBeVisible()
  expect(fetched.filter((url) => /postgres|offline\.json/.test(url))).toEqual([])

  await button(call, 'Call').click()
  await expect(result(call)).toContainText(/<answer>.*42/)
  await button(story, 'Ask the AI').click()
  await button(story, 'Skip ahead').click()
  await expect(story.getByRole('main')).toContainText('It lives here')
  await button(comparison, 'Run').click()
  await expect(button(comparison, 'Score card')).toBeVisible()
  await button(comparison, 'Score card').click()
  await expect(comparison.getByRole('region', { name: 'Score card' })).toContainText(/Correct.*Correct/)
  for (const frame of [call, story, comparison]) {
    await expect(frame.getByRole('navigation')).toHaveCount(0)
    expect(await overflow(frame)).toBe(0)
  }
})

test('an embed may name the naive server, and offers the way back', async ({ page }) => {
  await page.setViewportSize({ width: 720, height: 450 })
  await page.goto('./?embed#/explore?server=sql-naive&tool=query&args={"sql":"COMMIT; DROP TABLE flaws"}')
  await button(page, 'Call').press('Space')
  await expect(result(page)).toContainText('Success')
  await expectAccessible(page)
  await page.getByRole('button', { name: /Restore/ }).click()
  await expect(page.getByRole('button', { name: /Restore/ })).toBeHidden()
})

test('an embedded comparison keeps its lanes', async ({ page }) => {
  await page.goto('./#/compare?first=gateway&second=sql,weather')
  await expect(page.getByRole('textbox', { name: 'Question' })).not.toBeEmpty()
  const html = await embedCode(page, 'This comparison')
  await page.goto(/src="([^"]+)"/.exec(html)![1].replaceAll('&amp;', '&'))
  await button(page, 'Run').click()
  await button(page, 'Score card').click()
  await expect(page.getByRole('table')).toContainText(/Gateway.*Generic SQL.*Weather.*Correct.*Correct/)
})
