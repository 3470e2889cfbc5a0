import { readFile } from 'node:fs/promises'
import { strFromU8, unzipSync } from 'fflate'
import { runCode, serving, status } from './build-page.ts'
import { button, result } from './explore-page.ts'
import { catalog, expect, holdPostgres, test } from './fixtures.ts'

// A touch screen keeps the plain editor, whose text can be set exactly.
test.use({ hasTouch: true, isMobile: true })

test(
  'the zip holds the code as typed, the real guards, and the data with its credit and licence',
  { tag: '@data' },
  async ({ page }) => {
    await holdPostgres(page)
    const code =
      "import { db } from './db.ts'\nimport { redact } from './guards.ts'\n// Ça marche 🐉\n\tconsole.log('</script>')  \n"
    await page.goto('./#/build')
    await page.getByRole('textbox', { name: 'server.ts' }).fill(code)
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download project').click()])

    expect(download.suggestedFilename()).toBe('my-mcp-server.zip')
    const zip = unzipSync(await readFile(await download.path()))
    const file = (path) => strFromU8(zip[`my-mcp-server/${path}`]!)
    expect(file('server.ts')).toBe(code)
    expect(file('lib/guards/redact.ts')).toBe(await readFile('src/servers/middleware/redact.ts', 'utf8'))
    for (const { name } of catalog.monsters)
      expect(file('migrations/011-bestiary-rows.sql')).toContain(name.replaceAll("'", "''"))
    expect(file('migrations/README.md')).toContain(catalog.about.credit)
    expect(file('migrations/LICENSE')).toBe(catalog.licence ?? (await readFile('LICENSE', 'utf8')))
    for (const version of Object.values(JSON.parse(file('package.json')).dependencies)) expect(version).toMatch(/^\d/)
  },
)

test('the zip holds the tasks of a tool whose name the code puts together, as a gateway does', async ({ page }) => {
  await page.goto('./#/build')
  await runCode(page, serving("return 'sunny'", "weather_' + 'get"))
  await expect(status(page)).toHaveText('Running · 1 tool')
  await page.getByRole('link', { name: 'Explore' }).click()
  await page.getByRole('radio', { name: 'My server' }).check()
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('sunny')
  for (const name of ['Save as task', 'Save', 'Close']) await button(page, name).click()
  await page.getByRole('link', { name: 'Build' }).click()
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download project').click()])

  const zip = unzipSync(await readFile(await download.path()))
  expect(strFromU8(zip['my-mcp-server/test/tasks.json']!)).toContain('weather_get')
})

test('when the project’s files do not load, it says so', async ({ page }) => {
  await holdPostgres(page)
  await page.route('**/*virtual_project*', (route) => route.abort())
  await page.goto('./#/build')
  await button(page, 'Download project').click()
  await expect(page.getByRole('alert').filter({ hasText: 'project’s files' })).toContainText('Check your connection')
})
