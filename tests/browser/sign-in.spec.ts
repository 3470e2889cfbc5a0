// The page signs in at oidc-provider, and calls the HTTP entry of a project that it has just downloaded.
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { unzipSync } from 'fflate'
import { launch, ROOT } from '../unit/bin.ts'
import { button, expectAccessible, openConnection, press, request, result, switchTo, traffic } from './explore-page.ts'
import { expect, holdPostgres, test as base } from './fixtures.ts'
import { FIRST_TOKEN_SECONDS, startProvider } from './oidc-provider.ts'

const SERVER = `import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
serveStdio(() => {
  const server = new McpServer({ name: 'owls', version: '1.0.0' })
  server.registerTool('whoami', {}, ({ http }) => ({ content: [{ type: 'text', text: 'You are ' + http?.authInfo?.extra?.sub }] }))
  return server
})`

/** A line on its stdin sets the server's clock to when the first token has expired. */
const CLOCK = `import { mock } from 'node:test'
process.stdin.on('data', () => {
  mock.timers.enable({ apis: ['Date'], now: Date.now() + ${FIRST_TOKEN_SECONDS + 60}_000 })
  console.log('later')
})`

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as any
  await once(server.close(), 'close')
  return String(port)
}

const test = base.extend<{ protect: (options?: object) => Promise<any> }>({
  async protect({ page, browser, baseURL, allow }, use) {
    await holdPostgres(page)
    const folder = mkdtempSync(join(tmpdir(), 'sign-in-'))
    const project = join(folder, 'my-mcp-server')
    // A touch screen keeps the plain editor, whose text can be set exactly.
    const builder = await browser.newPage({ hasTouch: true, isMobile: true })
    await holdPostgres(builder)
    await builder.goto('./#/build')
    await builder.getByRole('textbox', { name: 'server.ts' }).fill(SERVER)
    const [zip] = await Promise.all([builder.waitForEvent('download'), button(builder, 'Download project').click()])
    for (const [path, bytes] of Object.entries(unzipSync(readFileSync(await zip.path())))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), bytes)
    }
    await builder.close()
    // This link saves an install.
    symlinkSync(join(ROOT, 'node_modules'), join(project, 'node_modules'), 'junction')
    writeFileSync(join(project, 'clock.js'), CLOCK)

    let provider, server
    await use(async (options) => {
      provider = await startProvider({ site: baseURL, ...options })
      const env = { OAUTH_ISSUER: provider.issuer, OAUTH_SCOPES: 'owls', PORT: await freePort() }
      server = launch([process.execPath, '--import=tsx', '--import=./clock.js', 'http.ts'], { env, cwd: project })
      const url = await server.address()
      for (const origin of [provider.issuer, url]) allow.origin(origin)
      async function expireToken() {
        server.child.stdin.write('\n')
        await expect.poll(() => server.output.stdout).toContain('later')
      }
      return { provider, url, expireToken }
    })
    await server?.stop()
    provider?.close()
    rmSync(folder, { recursive: true })
  },
})

const dialog = (page) => page.getByRole('dialog', { name: /^Sign in to 127/ })

async function connect(within, url) {
  await within.getByLabel('Address').fill(url)
  await button(within, 'Connect').click()
}

async function openPopup(page) {
  const [popup] = await Promise.all([page.context().waitForEvent('page'), button(dialog(page), 'Sign in').click()])
  await popup.getByRole('link', { name: 'Allow' }).waitFor()
  return popup
}

async function answer(page, link) {
  const popup = await openPopup(page)
  // The callback page closes itself, which may be before the click returns.
  await popup.getByRole('link', { name: link }).evaluate((it) => void setTimeout(() => it.click()))
  await expect(dialog(page)).toBeHidden()
  return popup
}

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' })

  test('signs in though the provider cuts off the popup, refreshes, and keeps no secret', async ({ page, protect }) => {
    const { provider, url, expireToken } = await protect({ coop: true, registrationCors: true })
    await page.goto('./#/explore')
    await page.evaluate(() =>
      navigator.serviceWorker.register('service-worker.js').then(() => navigator.serviceWorker.ready),
    )
    await switchTo(page, 'URL')
    await connect(page, url)
    await expect(dialog(page)).toContainText(`takes tokens from ${provider.issuer}`)
    await expectAccessible(page)
    const popup = await answer(page, 'Allow')
    await expect.poll(() => popup.isClosed()).toBe(true)

    async function expectCall() {
      await button(page, 'Call').click()
      await expect(result(page)).toContainText('You are ada')
    }
    await expectCall()
    await openConnection(page)
    await switchTo(page, '2025-11-25')
    await expect(traffic(page)).toContainText('notifications/initialized')
    await expireToken()
    await button(page, 'Call').click()
    await expect.poll(() => provider.grants).toEqual(['authorization_code', 'refresh_token'])
    await expectCall()

    await press(traffic(page), 'Search and filter')
    await traffic(page).getByRole('searchbox').fill('grant_type=refresh_token')
    await traffic(page).getByText('OAuth: refresh').click()
    await expect(traffic(page)).toContainText(/OAuth, not JSON-RPC.*refresh_token = ••••.*"access_token": "••••"/s)
    const [download] = await Promise.all([page.waitForEvent('download'), press(traffic(page), 'Export traffic')])
    const kept = [
      readFileSync(await download.path(), 'utf8'),
      JSON.stringify(await page.context().storageState({ indexedDB: true })),
      await page.evaluate(() => JSON.stringify(sessionStorage)),
      await page.content(),
      page.url(),
    ].join()
    expect(provider.secrets).toHaveLength(6)
    for (const secret of provider.secrets) expect(kept).not.toContain(secret)

    await button(page, 'Disconnect').click()
    await connect(page, url)
    await button(dialog(page), 'Cancel').click()
    await expect(request(page).getByRole('alert')).toContainText('The sign-in was cancelled.')

    await page.goto('./oauth-callback.html?code=unasked&state=unknown')
    await expect(page).toHaveURL(/oauth-callback\.html$/)
  })
})

test('a lane takes a client id, and says when the popup is blocked, closed or denied, or CORS is missing', async ({
  page,
  baseURL,
  protect,
}) => {
  const { provider, url } = await protect()
  await page.goto('./#/compare')
  await page.getByRole('combobox', { name: 'Second lane' }).selectOption('A URL…')
  const form = page.getByRole('dialog', { name: 'A server at a URL' })
  async function giveClient() {
    await connect(form, url)
    await expect(dialog(page)).toContainText(`${provider.issuer}/reg (registration)`)
    await expect(dialog(page)).toContainText(`${baseURL}oauth-callback.html`)
    await dialog(page).getByLabel('Client id').fill(' registered-by-hand ')
    await button(dialog(page), 'Continue').click()
  }

  await giveClient()
  await page.evaluate(() => {
    const { open } = window
    window.open = () => ((window.open = open), null)
  })
  await button(dialog(page), 'Sign in').click()
  await expect(dialog(page)).toContainText('blocked the sign-in window')
  const popup = await openPopup(page)
  expect(await popup.evaluate(() => window.opener)).toBeNull()
  await popup.close()
  await expect(dialog(page)).toContainText('If you closed it')
  await answer(page, 'Deny')
  await expect(form.getByRole('alert')).toContainText(`Access was denied at ${provider.issuer}`)

  const token = `${provider.issuer}/token`
  await page.route(token, (route) => route.fulfill({ headers: { 'access-control-allow-origin': provider.issuer } }))
  await giveClient()
  await answer(page, 'Allow')
  await expect(form.getByRole('alert')).toContainText(new RegExp(`${token}.*CORS`))

  await page.unroute(token)
  await page.context().clearCookies()
  await giveClient()
  await answer(page, 'Allow')
  await expect(page.getByRole('region', { name: new URL(url).host })).toBeVisible()
})
