import { runCode, serving } from './build-page.ts'
import { catalog, expect, holdPostgres, test } from './fixtures.ts'

const ENGINE = /wasm[^/]*$/
const callButton = (page) => page.getByRole('button', { name: 'Call', exact: true })
const result = (page) => page.getByRole('region', { name: 'Result' })

test('the lists show before Postgres has loaded, and an early call waits for it', async ({ page }) => {
  const release = await holdPostgres(page)
  await page.goto('./#/explore')
  await expect(page.getByRole('button', { name: 'searchMonsters' })).toBeVisible()
  await callButton(page).click()
  await expect(result(page).getByRole('progressbar', { name: 'Postgres download' })).toBeVisible()
  release()
  await expect(result(page)).toContainText(catalog.monsters[0].name)
})

for (const [fault, handler] of Object.entries({
  'breaks off': (route) => route.abort(),
  'is answered with an HTML page': (route) => route.fulfill({ contentType: 'text/html', body: '<h1>Sign in</h1>' }),
}))
  test(`when the download ${fault}, the page says so and Retry works`, async ({ page }) => {
    await page.route(ENGINE, handler)
    await page.goto('./#/explore')
    await expect(page.getByRole('alert').filter({ hasText: 'could not be downloaded' })).toBeVisible()
    await callButton(page).click()
    await expect(result(page)).toContainText('Tool error')

    await page.unroute(ENGINE)
    await page.getByRole('button', { name: 'Retry' }).click()
    await expect(page.getByText('Postgres ready')).toBeVisible()
    await callButton(page).click()
    await expect(result(page)).toContainText('Success')
  })

test('under a path, with storage blocked, the page works and credits its data', { tag: '@data' }, async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Blocked', 'SecurityError')
        },
      })
  })
  await page.goto('./#/explore')
  await callButton(page).click()
  await expect(result(page)).toContainText('Success')
  expect(page.url()).toContain('/some/repo/')

  const credits = page.getByRole('contentinfo')
  await expect(credits).toContainText(catalog.about.title)
  await expect(credits).toContainText(catalog.about.credit)
  await expect(credits).toContainText('Horacio González')
  const licence = credits.getByRole('link', { name: 'Licence' })
  await expect(licence).toHaveCount(catalog.licence ? 1 : 0)
  if (!catalog.licence) return
  const response = await page.request.get(await licence.evaluate((link: HTMLAnchorElement) => link.href))
  expect(await response.text()).toContain(catalog.licence.trim())
})

test('a panel that cannot load keeps its failure to itself, and offers a way back', async ({ page }) => {
  await page.route(/TrafficPanel.*\.js$/, (route) => route.abort())
  await page.goto('./#/explore')
  await expect(page.getByText('The traffic could not be shown.')).toBeVisible()
  await callButton(page).click()
  await expect(result(page)).toContainText('Success')

  await page.unrouteAll()
  await page.getByRole('button', { name: 'Reload the page' }).click()
  await expect(page.getByRole('region', { name: 'Traffic' })).toContainText('tools/list')
})

test('when storage holds garbage, the app runs, and new work is saved', async ({ page }) => {
  await page.goto('./icon.svg')
  await page.evaluate(() => {
    localStorage.setItem('mcp-playground:draft:playground', '{"version":1,"value":{"code":7}}')
    localStorage.setItem('mcp-playground:draft:first-tool', '{oops')
    localStorage.setItem('mcp-playground:progress:why-tools', 'null')
    localStorage.setItem('mcp-playground:offer:course', '\u0000')
  })
  // Keeps the plain editor, whose text can be set exactly.
  await page.route(/MonacoEditor/, (route) => route.abort())
  await page.goto('./#/learn')
  await expect(page.getByRole('link', { name: 'Why a model needs tools' }).first()).toBeVisible()
  await page.goto('./#/build')
  const editor = page.getByRole('textbox', { name: 'server.ts' })
  await expect(editor).toHaveValue(/McpServer/)
  await editor.fill('// mine')
  await page.reload()
  await expect(editor).toHaveValue('// mine')
})

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true })

  test('HTML and Markdown in a description or an error stay text', async ({ page }) => {
    const markup = '<img src=probe.png><script>document.title = 1</script> ![x](probe.png)'
    const fetched: string[] = []
    page.on('request', (request) => request.url().endsWith('/probe.png') && fetched.push(request.url()))
    await page.goto('./#/build')
    await runCode(
      page,
      serving(`throw new Error('${markup}')`).replace("'go', {}", `'go', { description: '${markup}' }`),
    )
    await expect(page.getByRole('region', { name: 'Request', exact: true })).toContainText(markup)
    await callButton(page).click()
    await expect(result(page)).toContainText(markup)
    expect(fetched).toEqual([])
  })
})
