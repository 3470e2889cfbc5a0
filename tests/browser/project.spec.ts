import { readFile } from 'node:fs/promises'
import { strFromU8, unzipSync } from 'fflate'
import { button } from './explore-page.ts'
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

test('when the project’s files do not load, it says so', async ({ page }) => {
  await holdPostgres(page)
  await page.route('**/*virtual_project*', (route) => route.abort())
  await page.goto('./#/build')
  await button(page, 'Download project').click()
  await expect(page.getByRole('alert').filter({ hasText: 'project’s files' })).toContainText('Check your connection')
})
