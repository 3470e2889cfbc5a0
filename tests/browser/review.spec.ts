import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { button, expectAccessible, switchTo } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'

const principle = (page, name) => page.getByRole('group', { name, exact: true })

test('the review names the field and the fix, and shows its sum', async ({ page }) => {
  await holdPostgres(page)
  await page.setViewportSize({ width: 1280, height: 720 })
  await page.goto('./#/evals?tab=review')
  await page.getByRole('button', { name: 'Review as an admin' }).click()
  await expect(page.getByRole('heading', { name: /in 10 tools/ })).toBeVisible()
  await switchTo(page, 'Generic SQL')
  await principle(page, 'Least privilege').getByText('Least privilege').click()
  await expect(principle(page, 'Least privilege').getByText('query › sql')).toBeVisible()
  await expect(principle(page, 'Least privilege')).toContainText('Fix: Offer a tool for each task')

  const [, terms, divisor] = /\(([\d +]+)\) ÷ (\d+)/.exec(await page.getByText('÷').innerText())!
  const total = terms.split('+').reduce((sum, term) => sum + Number(term), 0)
  await expect(page.getByRole('status', { name: 'Score' })).toHaveText(`${Math.floor(total / Number(divisor))} / 100`)
})

test('a server at a URL is reviewed on a phone, and none of its tools is called', async ({ page, allow }) => {
  await holdPostgres(page)
  const child = spawn(process.execPath, ['tests/browser/everything-server.js'], { env: { PORT: '0' } })
  try {
    const origin = `http://127.0.0.1:${Number(await once(child.stdout, 'data'))}`
    allow.origin(origin)
    const bodies: string[] = []
    page.on('request', (request) => bodies.push(request.postData() ?? ''))
    await page.setViewportSize({ width: 390, height: 844 })
    await page.emulateMedia({ colorScheme: 'dark' })
    await page.goto('./#/evals?tab=review')
    await switchTo(page, 'URL')
    await page.getByLabel('Address').fill(`${origin}/mcp`)
    await button(page, 'Connect').click()
    await principle(page, 'Bounds').getByText('Bounds').click()
    await expect(page.getByText('echo › message')).toBeVisible()
    expect(bodies.join()).toContain('tools/list')
    expect(bodies.join()).not.toContain('tools/call')
    await expectAccessible(page)

    await button(page, 'Disconnect').click()
    await expect(page.getByLabel('Address')).toBeVisible()
  } finally {
    child.kill()
  }
})
