import { listen } from '../../src/cli/site.ts'
import { expect, holdPostgres, test } from './fixtures.ts'

test('the policy allows WebAssembly, and neither eval nor inline scripts', async ({ page, allow }) => {
  await holdPostgres(page)
  allow.error(/script-src-elem blocked inline/)
  await page.goto('./#/explore')
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content')
  expect(policy).toContain("'wasm-unsafe-eval'")
  expect(policy).not.toContain("'unsafe-eval'")

  await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }))
  })
  expect(await page.evaluate(() => window['ran'])).toBeUndefined()
})

test('the page may call a server that the user chooses', async ({ page, allow }) => {
  await holdPostgres(page)
  const server = await listen((_, response) =>
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end('hi'),
  )
  try {
    allow.origin(server.url)
    await page.goto('./#/explore')
    expect(await page.evaluate(async (url) => (await fetch(url)).text(), server.url)).toBe('hi')
  } finally {
    await server.close()
  }
})
