import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { button, expectAccessible, switchTo } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'

const finding = (page, name) => page.getByRole('group', { name })

test('the review names the field and the fix, with warnings open and advice folded', async ({ page }) => {
  await holdPostgres(page)
  await page.setViewportSize({ width: 1280, height: 720 })
  await page.goto('./#/evals?tab=review')
  await page.getByRole('button', { name: 'Review as an admin' }).click()
  await expect(
    page.getByRole('heading', { name: '0 errors, 0 warnings and 0 pieces of advice for 10 tools' }),
  ).toBeVisible()
  await switchTo(page, 'Generic SQL')
  await expect(finding(page, 'writes code').getByText('query › sql')).toBeVisible()
  await expect(finding(page, 'writes code')).toContainText('Fix: Offer a tool for each task')
  await expect(finding(page, 'A name does not say').getByRole('list')).toBeHidden()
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
    await finding(page, 'no upper limit').getByText('Advice').click()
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
