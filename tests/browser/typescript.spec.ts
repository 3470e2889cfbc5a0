import { readdirSync, readFileSync } from 'node:fs'
import { button, expectAccessible } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'

const HEAD = `import { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { db } from './db.ts'
import { refuse } from './guards.ts'
const server = new McpServer({ name: 'mine', version: '1.0.0' })
`

const editor = (page) => page.getByRole('textbox', { name: 'server.ts' })
const lines = (page) => page.getByRole('region', { name: 'Code' }).locator('.view-lines')
const squiggles = (page) => page.locator('.squiggly-error')
const suggestions = (page) => page.locator('.suggest-widget')
const hover = (page) => page.locator('.monaco-hover:visible')

async function openMonaco(page) {
  await page.goto('./#/build')
  await lines(page).click()
}

/** Pasted, since Monaco would indent typed text and close its brackets. */
async function write(page, code) {
  await editor(page).press('ControlOrMeta+a')
  await editor(page).evaluate((element, text) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', text)
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
  }, code)
}

async function pointAt(page, target) {
  await page.mouse.move(0, 0)
  const { x, y, width, height } = await target.boundingBox()
  await page.mouse.move(x + width - 4, y + height / 2, { steps: 3 })
}

test('the editor finds no fault in a template, or in the start or solution of a lesson', async () => {
  const { gatherTypes } = await import('../../src/plugins/gather-types.ts')
  const { createService } = await import('../../src/ui/editor/typescript/service.ts')
  const service = createService(gatherTypes())
  const paths = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /^sandbox\/templates\/[^/]+\.ts$|^lessons\/.+\/(start|solution)\.ts$/.test(path))
  expect(paths.length).toBeGreaterThan(2)
  for (const path of paths) expect.soft(service.check(readFileSync(`src/${path}`, 'utf8')), path).toEqual([])
  for (const style of readdirSync('tests/unit/styles'))
    expect.soft(service.check(readFileSync(`tests/unit/styles/${style}`, 'utf8')), style).toEqual([])

  const faults = [
    ["server.registerTool('a', { inputSchema: z.object({ n: z.number() }) }, ({ n }) => n.trim())", "'trim' does not"],
    ["server.registerTool('a', {}, () => ({ content: 'text' }))", "'string' is not assignable"],
    ["db.unguarded('')", "'unguarded' does not"],
    ["db.query('', [], { tenant: 1 })", "'number' is not assignable"],
    ["import { rateLimits } from './guards.ts'", "Did you mean 'rateLimit'"],
    [
      "import { Client } from '@modelcontextprotocol/client'\nimport { transportTo } from './servers.ts'\nvoid new Client({ name: 'a', version: '1' }).connect(transportTo('weather', { token: 1 }))",
      "'number' is not assignable",
    ],
    ["import 'node:fs'", "'node:fs' can't be imported"],
    ["import 'valibot'", "'valibot' can't be imported"],
    ['process.env.MCP_TOKEN.trim()', "possibly 'undefined'"],
    ['process.chdir()', "'chdir' does not"],
    ['document.title', "'document' doesn't exist"],
    ["fetch('')", "Cannot find name 'fetch'"],
    ['const = 1', 'expected'],
  ]
  for (const [code, message] of faults) expect.soft(JSON.stringify(service.check(HEAD + code)), code).toContain(message)
})

test('a wrong argument is marked and explained, until it is put right', async ({ page }) => {
  await openMonaco(page)
  await write(page, `${HEAD}await db.query(7`)
  await page.keyboard.type(')')
  await expect(async () => {
    await pointAt(page, squiggles(page))
    await expect(hover(page)).toContainText("not assignable to parameter of type 'string'", { timeout: 2000 })
  }).toPass()
  await write(page, `${HEAD}await db.query('SELECT 1')`)
  await expect(squiggles(page)).toHaveCount(0)
})

test('it completes, documents and imports what a server can use, and nothing of the DOM', async ({ page }) => {
  await openMonaco(page)
  for (const [typed, offered] of [
    ['server.registerT', 'registerTool'],
    ['z.strictO', 'strictObject'],
    ['db.', 'readOnly'],
    ['process.env.', 'MCP_TOKEN'],
    ['console.', 'error'],
    ['d', 'decodeURI'],
  ]) {
    await write(page, HEAD)
    await page.keyboard.type(typed!)
    await expect(suggestions(page)).toContainText(offered!)
  }
  await page.keyboard.type('ocument')
  await expect(suggestions(page).getByRole('option')).toHaveText([/decodeURIComponent/])

  await write(page, HEAD)
  await page.keyboard.type('rateLi')
  await expect(suggestions(page)).toContainText('rateLimit')
  await page.keyboard.press('Tab')
  await expect(lines(page)).toContainText("import { rateLimit, refuse } from './guards.ts'")

  await write(page, HEAD)
  await page.keyboard.type('db.write(')
  await expect(page.locator('.parameter-hints-widget')).toContainText('params?: unknown[]')
  await page.keyboard.press('Escape')
  await write(page, `${HEAD}db.write`)
  await expect(lines(page)).toContainText(/db\.write$/)
  await pointAt(page, lines(page).getByText('write'))
  await expect(hover(page)).toContainText('It is replayed after a restart')
})

test('the line that a run failed on is marked, and its link goes there', async ({ page }) => {
  await openMonaco(page)
  await write(page, `${'\n'.repeat(80)}JSON.parse('here')${'\n'.repeat(80)}`)
  await button(page, 'Run').click()
  await page.getByRole('button', { name: /line 81/i }).click()
  await expect(lines(page)).toContainText("JSON.parse('here')")
  await expect(squiggles(page)).toHaveCount(1)
  await expect(editor(page)).toBeFocused()
})

test('Tab indents, and Escape then Tab leaves', async ({ page }) => {
  await openMonaco(page)
  await write(page, '// one\n')
  await page.keyboard.press('Escape')
  await page.keyboard.press('ArrowUp')
  await page.keyboard.press('Tab')
  await expect(lines(page)).toHaveText(/^\s\s\/\/\sone/)
  await expect(page.getByText('to leave')).toBeVisible()
  await page.keyboard.press('Escape')
  await page.keyboard.press('Tab')
  await expect(editor(page)).not.toBeFocused()
})

test('the editor waits for Postgres to download, and the text can be edited meanwhile', async ({ page }) => {
  const release = await holdPostgres(page)
  const requested: string[] = []
  page.on('request', (request) => requested.push(request.url()))
  const heavy = () => requested.filter((url) => /MonacoEditor|typescript-worker|virtual_types/.test(url))

  await page.goto('./#/build')
  await editor(page).click()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.type('const early: string = 1', { delay: 20 })
  expect(heavy()).toEqual([])
  release()
  await expect(lines(page)).toContainText('const early: string = 1')
  await expect(squiggles(page)).toHaveCount(1)
  expect(heavy().length).toBeGreaterThanOrEqual(3)
})

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } })

  test('the plain editor keeps the indentation, and has keys for code and for undo', async ({ page }) => {
    await holdPostgres(page)
    await page.goto('./#/build')
    await editor(page).fill('if (a) ')
    await button(page, 'Type {').tap()
    await page.keyboard.type('\nb\nc')
    await expect(editor(page)).toHaveValue('if (a) {\n  b\n  c')
    await button(page, 'Outdent').tap()
    await expect(editor(page)).toHaveValue('if (a) {\n  b\nc')
    await page.getByRole('group', { name: 'Code keys' }).getByRole('button', { name: 'Undo' }).tap()
    await expect(editor(page)).toHaveValue('if (a) {\n  b\n  c')
    await expect(editor(page)).toBeFocused()
    await expectAccessible(page)
  })

  test('the line that a run failed on is marked', async ({ page }) => {
    await page.goto('./#/build')
    await editor(page).fill("\n\nthrow new Error('Here')\n")
    await button(page, 'Run').tap()
    await expect(page.locator('[data-problem]')).toHaveText('3')
  })
})
