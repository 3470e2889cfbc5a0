import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { runCode, serving, status } from './build-page.ts'
import { domainLane, question, sqlLane } from './compare-page.ts'
import { DIST, footer, test } from './deployments.ts'
import { button, expectAccessible } from './explore-page.ts'
import { expect } from './fixtures.ts'

const WEIGHTS = Buffer.from(`GGUF <tool_call> ${Array.from({ length: 50_000 }, (_, at) => 10_000 + at)}`)
const LIBRARY = await readFile(new URL('../mocks/wllama.js', import.meta.url))

/** Offers a stand-in for the engine from the site, and for the weights from another origin. `hub.send` sends those. */
function mockHub(host) {
  const describe = (name, body, url = name) => {
    return { name, url, bytes: body.length, sha256: createHash('sha256').update(body).digest('hex') }
  }
  const offer = {
    format: 1,
    library: describe('wllama.js', LIBRARY),
    wasm: describe('wllama.wasm', 'wasm'),
    weights: describe('Tiny.gguf', WEIGHTS, `${host.localUrl}hub/Tiny.gguf`),
  }
  const files = { 'offer.json': JSON.stringify(offer), 'wllama.js': LIBRARY, 'wllama.wasm': 'wasm' }
  const hub = { send: (response): unknown => response.end(WEIGHTS) }
  host.intercept = ({ url }, response) => {
    if (!url.includes('/hub/')) return url.includes('/model/') && response.end(files[url.split('/').at(-1)])
    hub.send(response.setHeader('Access-Control-Allow-Origin', '*'))
    return true
  }
  return hub
}

const dialog = (page) => page.getByRole('dialog', { name: 'A model in this tab' })
const openDialog = (page) => page.getByRole('radio', { name: 'In this tab' }).click()
const download = (page) => page.getByRole('button', { name: /^Download \d/ }).click()
const pickFile = (page, name, content) =>
  dialog(page)
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) })
const stored = (page) => page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()))
const storedWeights = (page) =>
  page.evaluate(async () => {
    const [folder]: any[] = await Array.fromAsync((await navigator.storage.getDirectory()).values())
    return folder?.getFileHandle('weights.gguf').then(
      async (file) => (await file.getFile()).size,
      () => 0,
    )
  })

async function followUp(page, text) {
  await page.getByRole('textbox', { name: 'Follow-up' }).fill(text)
  await button(page, 'Send').click()
}

test('the model comes only on a click, runs offline and isolated in both lanes, and can be removed', async ({
  page,
  host,
}) => {
  mockHub(host)
  await page.goto(`${host.url}#/compare`)
  await expect(footer(page)).toContainText('Ready offline')
  await openDialog(page)
  await expect(dialog(page)).toContainText(/Download 30\d\.\d kB/)
  await expectAccessible(page)
  expect(host.sent.filter((path) => /\/(model|hub)\//.test(path))).toEqual(['/repo/model/offer.json'])
  await download(page)
  await expect(dialog(page)).toContainText('Tiny is kept')

  host.down = true
  await page.reload()
  await openDialog(page)
  await button(page, 'Use this model').click()
  await question(page).fill('Anything')
  await button(page, 'Run').click()
  for (const lane of [sqlLane(page), domainLane(page)])
    await expect(lane).toContainText(/In this tab: Tiny.*invented.*I got/)
  await expect(page.locator('.tab-status')).toContainText('8 threads')
  expect(await page.evaluate(() => crossOriginIsolated), 'the page itself is left as it was').toBe(false)

  await followUp(page, 'Hang')
  await expect(page.locator('.lanes')).toContainText('Still writing')
  await button(page, 'Stop').click()
  await followUp(page, 'Overflow')
  for (const lane of [sqlLane(page), domainLane(page)]) await expect(lane).toContainText('no longer fits')
  await followUp(page, 'Again')
  const slots = async (lane) => (await lane.innerText()).match(/slot \d/g)
  for (const lane of [sqlLane(page), domainLane(page)]) await expect.poll(() => slots(lane)).toHaveLength(2)
  const [sql, domain] = [await slots(sqlLane(page)), await slots(domainLane(page))]
  expect([sql[1], domain[1]], 'each lane keeps its slot').toEqual([sql[0], domain[0]])
  expect(sql[0]).not.toBe(domain[0])

  await page.getByRole('button', { name: /Settings of/ }).click()
  await button(page, 'Remove').click()
  await expect(dialog(page)).toContainText('can’t be reached')
  await expect(page.locator('iframe[src$="model/frame"]')).toHaveCount(0)
  expect(await stored(page)).toEqual([])
})

test.describe('without a service worker', () => {
  test.use({ serviceWorkers: 'block', hasTouch: true })

  test('each bad download or file has its message and leaves nothing; a good file works in Build', async ({
    page,
    host,
  }) => {
    const hub = mockHub(host)
    await page.goto(`${host.url}#/build`)
    await runCode(page, serving('return 42', 'my.odd-name'))
    await expect(status(page)).toHaveText('Running · 1 tool')
    await page.getByRole('radio', { name: 'Ask a model' }).click()
    await openDialog(page)
    async function expectRefused(message) {
      await expect(dialog(page).getByRole('alert')).toContainText(message)
      expect(await stored(page)).toEqual([])
    }

    const half = WEIGHTS.subarray(0, 150_000)
    for (const [send, message] of [
      [(response) => response.writeHead(403).end(), 'did not send Tiny.gguf (403)'],
      [(response) => response.end('<p>Sign in'), 'failed its check'],
      [
        (response) => response.end(Buffer.concat([half, Buffer.alloc(WEIGHTS.length - half.length)])),
        'failed its check',
      ],
    ] as any) {
      hub.send = send
      await download(page)
      await expectRefused(message)
    }

    hub.send = (response) => response.write(half)
    await download(page)
    await expect(dialog(page).getByRole('progressbar')).toBeVisible()
    await expect.poll(() => storedWeights(page)).toBe(half.length)
    await button(page, 'Cancel').click()
    await expect(dialog(page)).toContainText('Open a GGUF file')
    await expect(dialog(page).getByRole('alert')).toHaveCount(0)
    await button(page, 'Remove').click()
    await expect.poll(() => stored(page)).toEqual([])

    for (const [name, content, message] of [
      ['empty.gguf', '', 'not a model in the GGUF format'],
      ['TINY.GGUF', half, 'failed its check'],
      ['chat.gguf', 'GGUF with another template', 'can’t be given tools'],
    ]) {
      await pickFile(page, name, content)
      await expectRefused(message)
    }

    const session = await page.context().newCDPSession(page)
    const { origin } = new URL(host.url)
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 100_000 })
    await pickFile(page, 'Mine.gguf', WEIGHTS)
    await expectRefused('storage is too full')
    await session.send('Storage.overrideQuotaForOrigin', { origin })

    await pickFile(page, 'Mine.gguf', WEIGHTS)
    await button(page, 'Use this model').click()
    await question(page).fill('What is it?')
    await button(page, 'Ask').click()
    await button(page, 'Allow').click()
    await expect(page.getByRole('region', { name: 'Ask a model' })).toContainText(/1 thread.*I got: 42/)
  })

  test('a download goes on from where it broke off, also after a reload', async ({ page, host }) => {
    const hub = mockHub(host)
    const ranges: unknown[] = []
    let open
    const sendUpTo = (end) => (response) => {
      const { range } = (open = response).req.headers
      ranges.push(range)
      response.writeHead(range ? 206 : 200).write(WEIGHTS.subarray(Number(range?.match(/\d+/) ?? 0), end))
    }
    const rest = () => page.getByRole('button', { name: /^Download the other/ }).click()
    await page.goto(`${host.url}#/compare`)
    await openDialog(page)
    hub.send = sendUpTo(100_000)
    await download(page)
    await expect.poll(() => storedWeights(page)).toBe(100_000)
    hub.send = sendUpTo(200_000)
    open.destroy()
    await expect.poll(() => storedWeights(page)).toBe(200_000)
    expect(ranges).toEqual([undefined, 'bytes=100000-'])

    await page.reload()
    await openDialog(page)
    for (const [send, message] of [
      [(response) => response.destroy(), 'Could not reach'],
      [(response) => response.end('<p>Sign in'), 'sign-in page'],
    ] as any) {
      hub.send = send
      await rest()
      await expect(dialog(page).getByRole('alert')).toContainText(message)
      await expect(dialog(page)).toContainText(/The first 200(\.0)? kB/)
    }
    // This host ignores Range.
    hub.send = (response) => response.end(WEIGHTS)
    await rest()
    await expect(dialog(page)).toContainText('Tiny is kept')
  })

  test('a small device is told before any download, and the real engine refuses a broken file', async ({ page }) => {
    const { files } = JSON.parse(await readFile(`${DIST}/offline.json`, 'utf8'))
    expect(files.filter(({ path }) => /^model\/|wllama/.test(path))).toEqual([])
    await page.goto('./#/compare')
    await page.evaluate(() => Object.defineProperty(navigator, 'deviceMemory', { value: 2, configurable: true }))
    await openDialog(page)
    await expect(dialog(page)).toContainText('reports 2 GB of memory')
    await expect(dialog(page).getByRole('button')).toHaveCount(1)
    await page.keyboard.press('Escape')

    await page.evaluate(() => Object.defineProperty(navigator, 'deviceMemory', { value: 8 }))
    await openDialog(page)
    await pickFile(page, 'broken.gguf', WEIGHTS)
    await expect(dialog(page).getByRole('alert')).toContainText('could not be loaded')
  })
})

test('the model runs in Evals, in a page that another origin embeds', async ({ page, host }) => {
  mockHub(host)
  const serveModel = host.intercept!
  host.intercept = (request, response) =>
    request.url === '/blog'
      ? response
          .setHeader('Content-Type', 'text/html')
          .end(`<iframe src="${host.url}#/evals" width=1200 height=700></iframe>`)
      : serveModel(request, response)
  await page.goto(new URL('/blog', host.localUrl).href)
  const embedded = page.frameLocator('iframe')
  await openDialog(embedded)
  await download(embedded)
  await button(embedded, 'Use this model').click()
  await embedded.getByRole('button', { name: /^Run/ }).click()
  await expect(embedded.getByRole('table', { name: 'Golden tasks' }).getByRole('button').first()).toBeVisible()
  await expect(embedded.getByRole('region', { name: 'Totals' })).toContainText('Tiny')
  await expect(embedded.locator('.tab-status')).toContainText('8 threads')
})
