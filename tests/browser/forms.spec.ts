import type { Page } from '@playwright/test'
import { expect, test } from './fixtures.ts'
import { serveHarness } from './harness/serve.ts'

// One worker, so that the harness is built once.
test.describe.configure({ mode: 'default' })

let harness
test.beforeAll(async () => void (harness = await serveHarness()))
test.afterAll(() => harness.close())
test.beforeEach(({ allow }) => allow.origin(harness.url))

const object = (properties, required: string[] = [], more = {}) => ({ type: 'object', properties, required, ...more })
const open = (page: Page, props) => page.goto(`${harness.url}#${encodeURIComponent(JSON.stringify(props))}`)
const box = (page: Page, name) => page.getByRole('textbox', { name, exact: true })
const select = (page: Page, name) => page.getByRole('combobox', { name, exact: true })
const press = (page: Page, name) => page.getByRole('button', { name, exact: true }).click()
const calls = (page: Page) => page.getByRole('log').getByRole('paragraph')
const monaco = (page: Page) => page.getByRole('code').and(page.locator('.monaco-editor'))
const suggestion = (page: Page, name) => page.locator('.suggest-widget').getByLabel(name).first()

async function call(page: Page) {
  await press(page, 'Call')
  const line = (await calls(page).last().textContent())!
  return line.startsWith('{') ? JSON.parse(line) : line
}

test.describe('a form', () => {
  test('offers enums as selects, where left out and null differ', async ({ page }) => {
    const size = { $ref: '#/$defs/size' }
    const $defs = { size: { enum: ['S', 'L'] } }
    await open(page, { schema: object({ a: size, b: { anyOf: [size, { type: 'null' }] } }, ['a'], { $defs }) })
    await expect(select(page, 'b').getByRole('option')).toHaveText(['left out', 'S', 'L', 'null'])
    await select(page, 'a').selectOption('L')
    await select(page, 'b').selectOption('null')
    expect(await call(page)).toEqual({ a: 'L', b: null })
    await select(page, 'b').selectOption('left out')
    expect(await call(page)).toEqual({ a: 'L' })
  })

  test('drops an erased optional field, sends an empty required one, and submits once', async ({ page }) => {
    await open(page, { schema: object({ name: { type: 'string', maxLength: 2 }, note: { type: 'string' } }, ['name']) })
    await box(page, 'note').fill('x')
    await box(page, 'note').press('Backspace')
    await box(page, 'note').press('Enter')
    await box(page, 'name').pressSequentially('long')
    await expect(box(page, 'name')).toHaveAccessibleDescription('The schema allows ≤ 2 characters.')
    await box(page, 'name').press('Control+Enter')
    await expect(calls(page)).toHaveText(['{"name":""}', '{"name":"long"}'])
  })

  test('takes a number key by key, and never sends another', async ({ page }) => {
    await open(page, { schema: object({ x: { type: 'number' }, n: { type: 'integer' } }) })
    await box(page, 'x').pressSequentially('-3.')
    await box(page, 'x').press('Enter')
    await expect(calls(page)).toContainText('this number is unfinished')
    await box(page, 'x').pressSequentially('05')
    expect(await call(page)).toEqual({ x: -3.05 })
    await box(page, 'n').pressSequentially('9007199254740993')
    await expect(box(page, 'n')).toHaveAccessibleDescription(/can't hold 9007199254740993/)
    expect(await call(page)).toContain("can't hold 9007199254740993")
    await box(page, 'n').fill('ten')
    expect(await call(page)).toEqual({ x: -3.05, n: 'ten' })
  })

  test('nests objects and lists, even of itself, and leaves a JSON box alone', async ({ page }) => {
    const tree = object({ name: { type: 'string' }, kids: { type: 'array', items: { $ref: '#' } } }, ['name'])
    await open(page, { schema: object({ ...tree.properties, meta: { type: 'object' } }, ['name']) })
    await box(page, 'meta').pressSequentially('{ "a" :[1,')
    await press(page, 'Add to kids')
    await page.getByRole('group', { name: 'kids[0]' }).getByRole('textbox', { name: 'name' }).fill('leaf')
    await expect(box(page, 'meta').last()).toHaveValue('{ "a" :[1,')
    await box(page, 'meta').last().fill('{ "a" :[1,2]}')
    expect(await call(page)).toEqual({ name: '', meta: { a: [1, 2] }, kids: [{ name: 'leaf' }] })
    await press(page, 'Remove kids[0]')
    expect((await call(page)).kids).toEqual([])
  })

  test('shows all that will be sent, whatever the schema says', async ({ page }) => {
    const schema = object({
      kind: { enum: ['A'] },
      name: { type: 'string' },
      n: { type: 'integer' },
      poem: { type: 'string' },
    })
    const args = { kind: 'Z', name: [1], n: '5', poem: 'a\nb', extra: true }
    await open(page, { schema, text: JSON.stringify(args) })
    await expect(select(page, 'kind').getByRole('option', { selected: true })).toHaveText('"Z"')
    await expect(box(page, 'name')).toHaveValue('[\n  1\n]')
    await expect(box(page, 'n')).toHaveAccessibleDescription('Sent as text, not as a number.')
    await expect(box(page, 'poem')).toHaveValue('a\nb')
    await expect(box(page, 'extra')).toHaveValue('true')
    expect(await call(page)).toEqual(args)
    await press(page, 'Remove extra')
    expect(await call(page)).not.toHaveProperty('extra')
  })

  test('fills in titled choices, several at once, and suggests values', async ({ page }) => {
    const titled = [
      { const: 'r', title: 'Red' },
      { const: 'g', title: 'Green' },
    ]
    const properties = {
      one: { type: 'string', oneOf: titled, default: 'g' },
      many: { type: 'array', items: { anyOf: titled } },
      sure: { type: 'boolean' },
      city: { type: 'string' },
    }
    await open(page, { schema: object(properties, ['one', 'sure']), words: ['Oslo', 'Lima'] })
    await page.getByRole('group', { name: 'many' }).getByRole('checkbox', { name: 'Red' }).check()
    await page.getByRole('checkbox', { name: 'sure' }).check()
    await select(page, 'city').fill('O')
    await expect(page.locator('datalist option')).toHaveAttribute('value', 'Oslo')
    expect(await call(page)).toEqual({ one: 'g', many: ['r'], sure: true, city: 'O' })
  })

  test('keeps pasted lines, and breaks a line at Shift+Enter', async ({ page, context }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write'])
    async function paste(name, text) {
      await page.evaluate((it) => navigator.clipboard.writeText(it), text)
      await box(page, name).press('ControlOrMeta+v')
    }
    await open(page, { schema: object({ a: { type: 'string' }, b: { type: 'string' }, c: { type: 'string' } }) })
    await box(page, 'a').fill('<>')
    await page.keyboard.press('ArrowLeft')
    await paste('a', 'one\r\ntwo\r\nthree')
    await page.keyboard.type('!')
    await box(page, 'b').fill('up')
    await page.keyboard.press('Shift+Enter')
    await page.keyboard.type('down')
    await paste('c', 'cell\n')
    await page.keyboard.insertText('a\nb')
    await expect(calls(page)).toHaveCount(0)
    expect(await call(page)).toEqual({ a: '<one\ntwo\nthree!>', b: 'up\ndown', c: 'cella\nb' })
  })

  test('gives fields to a union of objects, and to a union of types', async ({ page }) => {
    const properties = {
      id: { type: 'string' },
      slug: { type: 'string' },
      flag: { type: ['boolean', 'string'] },
      n: { type: ['number', 'string'] },
    }
    await open(page, {
      schema: object(properties, [], { anyOf: [{ required: ['id'] }, { required: ['slug'] }] }),
      text: '{"n":"5"}',
    })
    await expect(page.getByText('Needs id, or slug.')).toBeVisible()
    await expect(select(page, 'Type of n')).toHaveValue('string')
    await box(page, 'slug').fill('dune')
    await select(page, 'flag').selectOption('true')
    expect(await call(page)).toEqual({ slug: 'dune', flag: true, n: '5' })
    await select(page, 'Type of flag').selectOption('string')
    await box(page, 'flag').fill('true')
    expect(await call(page)).toEqual({ slug: 'dune', flag: 'true', n: '5' })
  })

  test('draws only what is opened of a schema with millions of fields', async ({ page }) => {
    const names = Array.from('abcdefghijklmnop')
    const level = (at) => object(Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${at + 1}` }])), names)
    await open(page, { schema: { ...level(-1), $defs: Array.from({ length: 7 }, (_, at) => level(at)) } })
    await expect(page.locator('.field')).toHaveCount(16)
    await press(page, 'Open a')
    await press(page, 'Add b')
    await expect(page.locator('.field')).toHaveCount(48)
    expect(Object.keys((await call(page)).a.b)).toEqual(names)
  })

  test('folds a long description, and keeps its lines', async ({ page }) => {
    const description = Array.from({ length: 60 }, (_, at) => `Line ${at}`).join('\n')
    await open(page, { description, schema: object({ a: { type: 'string', description }, b: { type: 'string' } }) })
    await expect(box(page, 'b')).toBeInViewport()
    await page.setViewportSize({ width: 390, height: 600 })
    await expect(box(page, 'b')).toBeInViewport()
    await press(page, 'Show the whole description')
    expect(await page.locator('.description p').innerText()).toBe(description)
    await expect(box(page, 'b')).not.toBeInViewport()
  })

  test('keeps five described fields within 200 px', async ({ page }) => {
    const field = { type: 'string', description: 'A description that runs on for a good while. '.repeat(5) }
    await open(page, { schema: object({ type: field, rarity: field, limit: field, cursor: field, reason: field }) })
    await box(page, 'limit').focus()
    expect((await page.getByTestId('form').boundingBox())!.height).toBeLessThanOrEqual(200)
  })

  test('shows unreadable text as JSON with its fault, until it is mended', async ({ page }) => {
    await page.route('**/MonacoEditor*', (route) => route.abort())
    await open(page, { schema: object({ name: { type: 'string' } }), text: '{"name": “x”}' })
    await expect(page.getByText('Line 1, column 10: “ is a curly quote')).toBeVisible()
    await box(page, 'Arguments').fill('{"name": "x"}')
    await expect(box(page, 'Arguments')).toBeFocused()
    await press(page, 'Back to the form')
    await expect(box(page, 'name')).toHaveValue('x')
  })
})

const sql = {
  schema: object({ sql: { type: 'string', contentMediaType: 'application/sql' } }, ['sql']),
  tables: [{ schema: 'zoo', name: 'keepers', columns: [{ name: 'shift_start', type: 'time' }] }],
}

test.describe('the code editor', () => {
  test('keeps text, caret and focus when Monaco arrives, and has a way out', async ({ page }) => {
    let release
    const held = new Promise((resolve) => (release = resolve))
    await page.route('**/MonacoEditor*', (route) => held.then(() => route.continue()))
    await open(page, sql)
    await box(page, 'sql').fill('SELECT 13')
    await page.keyboard.press('ArrowLeft')
    release()
    await expect(monaco(page)).toBeVisible()
    await page.keyboard.type('2')
    await page.keyboard.press('Control+Enter')
    await expect(calls(page)).toHaveText(['{"sql":"SELECT 123"}'])

    await expect(page.getByText('Esc then Tab to leave')).toBeVisible()
    await page.keyboard.press('Tab')
    await expect(box(page, 'sql')).toBeFocused()
    await page.keyboard.press('Escape')
    await page.keyboard.press('Tab')
    await expect(page.getByText('Tables and columns')).toBeFocused()
  })

  test('waits for Postgres, then completes tables and aliased columns', async ({ page }) => {
    const requests: string[] = []
    page.on('request', (request) => requests.push(request.url()))
    await open(page, sql)
    await page.waitForLoadState('networkidle')
    expect(requests.join()).not.toContain('Monaco')
    await press(page, 'Postgres is ready')
    await monaco(page).click()
    await page.keyboard.type('SELECT * FROM kee')
    await suggestion(page, /keepers/).click()
    await page.keyboard.type(' k ORDER BY k.')
    await suggestion(page, /shift_start/).click()
    expect(await call(page)).toEqual({ sql: 'SELECT * FROM zoo.keepers k ORDER BY k.shift_start' })

    await monaco(page).click()
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.type('FROM keepers')
    await expect(suggestion(page, /keepers/)).toBeVisible()
    await page.keyboard.press('Enter')
    await page.keyboard.type('order by s')
    await expect(suggestion(page, /shift_start/)).toBeVisible()
    await page.keyboard.press('Enter')
    expect(await call(page)).toEqual({ sql: 'FROM keepers\norder by s\n' })
  })

  test('checks and completes JSON, fetches nothing, and still sends what is invalid', async ({ page }) => {
    const description = '![x](https://example.invalid/x.png)'
    const properties = { colour: { enum: ['red'], description, markdownDescription: description } }
    const schema = object({ ...properties, far: { $ref: 'https://example.invalid/schema.json' } })
    await open(page, { schema, mode: 'json', text: '', example: '{"colour": 7}' })
    await box(page, 'Arguments').focus()
    await expect(monaco(page)).toBeVisible()
    await page.keyboard.type('{"col')
    await expect(suggestion(page, /colour/)).toBeVisible()
    await page.keyboard.press('Control+Space')
    await expect(page.getByText(description)).toBeVisible()
    await page.keyboard.press('Tab')
    expect(await call(page)).toEqual({ colour: 'red' })

    await press(page, 'Example')
    await expect(page.locator('.squiggly-warning')).toHaveCount(1)
    expect(await call(page)).toEqual({ colour: 7 })
    await press(page, 'Switch mode')
    await expect(select(page, 'colour').getByRole('option', { selected: true })).toHaveText('7')
  })

  test('never brings back another draft on Undo, plain or as Monaco', async ({ page }) => {
    async function switchAndUndo(to) {
      await box(page, 'server.ts').press('x')
      await press(page, 'Next draft')
      for (let times = 0; times < 3; times++) await box(page, 'server.ts').press('ControlOrMeta+z')
      await expect(page.getByTestId('text')).toHaveText(to)
    }
    await open(page, { drafts: ['one', 'two', 'three'] })
    await switchAndUndo('two')
    await press(page, 'Postgres is ready')
    await expect(page.locator('.view-lines')).toHaveText('two')
    await switchAndUndo('three')
  })

  test('follows the colour scheme and the root font size', async ({ page }) => {
    await open(page, sql)
    await box(page, 'sql').hover()
    await expect(monaco(page)).toHaveCSS('background-color', 'rgb(255, 255, 255)')
    await page.emulateMedia({ colorScheme: 'dark' })
    await expect(monaco(page)).not.toHaveCSS('background-color', 'rgb(255, 255, 255)')
    await page.evaluate(() => (document.documentElement.style.fontSize = '24px'))
    await expect(page.locator('.view-lines')).toHaveCSS('font-size', '21px')
  })

  test.describe('on a phone', () => {
    test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } })

    test('stays plain, and takes names from the schema browser', async ({ page }) => {
      await open(page, sql)
      await press(page, 'Postgres is ready')
      await page.getByText('Tables and columns').tap()
      await press(page, 'SELECT * FROM keepers')
      await expect(box(page, 'sql')).toHaveValue('SELECT * FROM zoo.keepers LIMIT 10')
      await box(page, 'sql').fill('SELECT ')
      await press(page, 'shift_start time')
      await page.waitForLoadState('networkidle')
      await expect(monaco(page)).toHaveCount(0)
      expect(await call(page)).toEqual({ sql: 'SELECT shift_start' })
    })
  })
})
