import { createServer } from 'node:http'
import { editor, problems, runAndCall, runCode, serving, status } from './build-page.ts'
import { button, result } from './explore-page.ts'
import { expect, test } from './fixtures.ts'

test.use({ hasTouch: true })
test.beforeEach(({ page }) => page.goto('./#/build'))

/** Code that tries each thing in turn, and returns the names of those that worked. */
const trying = (attempts) => `const worked = []
  const opened = (thing, event) => new Promise((yes, no) => { thing['on' + event] = yes; thing.onerror = no })
  const blob = (text) => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }))
  for (const [name, attempt] of Object.entries({ control: () => 1, ${attempts} }))
    try { await attempt(); worked.push(name) } catch {}
  return 'Worked: ' + worked.join() + '.'`

test('nothing reaches a listener on loopback', async ({ page, allow }) => {
  let connections = 0
  const listener = createServer((_, response) => {
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-type': 'text/javascript' }).end()
  }).on('connection', () => connections++)
  await new Promise<void>((resolve) => listener.listen(0, '127.0.0.1', resolve))
  const url = `http://127.0.0.1:${listener.address()!['port']}/`
  allow.origin(url)
  try {
    await runAndCall(
      page,
      trying(`
        fetch: () => self.fetch('${url}', { mode: 'no-cors' }),
        xhr() { const xhr = new XMLHttpRequest(); xhr.open('GET', '${url}', false); xhr.send() },
        socket: () => opened(new WebSocket('${url.replace('http', 'ws')}'), 'open'),
        events: () => opened(new EventSource('${url}'), 'open'),
        script: () => importScripts('${url}'),
        import: () => import('${url}'),
        nativeImport() { importScripts(blob("self.loading = import('${url}')")); return self.loading },
        worker: () => opened(new Worker('${url}'), 'message'),
        async nested() {
          const worker = new Worker(blob("fetch('${url}').then(() => postMessage(true), () => postMessage(false))"))
          if (!(await opened(worker, 'message')).data) throw 0
        }`),
    )
    await expect(result(page)).toContainText('Worked: control.')
    expect(connections).toBe(0)

    await page.evaluate((url) => fetch(url).then(() => {}), url)
    expect(connections, 'the listener does hear the page').toBeGreaterThan(0)
  } finally {
    listener.closeAllConnections()
    listener.close()
  }
})

test('the page and its storage are out of reach', async ({ page }) => {
  await page.evaluate(() => {
    window['heard'] = []
    window['channel'] = new BroadcastChannel('news')
    window['channel'].onmessage = ({ data }) => window['heard'].push(data)
  })
  await runAndCall(
    page,
    `try { new BroadcastChannel('news').postMessage('sandbox') } catch {}
    ${trying(`
      indexedDB: () => opened(indexedDB.open('loot'), 'success'),
      caches: () => caches.open('loot'),
      localStorage: () => localStorage.length,
      files: () => navigator.storage.getDirectory(),
      document: () => document.title,
      parent: () => parent.location,
      eval: () => eval('1')`)}`,
  )
  await expect(result(page)).toContainText('Worked: control.')
  await page.evaluate(() => new BroadcastChannel('news').postMessage('page'))
  await expect.poll(() => page.evaluate(() => window['heard'])).toEqual(['page'])
})

for (const [what, code, message] of [
  ['an endless loop', '\n\nwhile (true) {}', /Line 3 .*endless loop/],
  ['a flood of output', "\nfor (;;) console.log('again')", /Line 2 .*1000 console lines/],
  ['a throw', "type A = 1\nthrow new Error('oops')", /Line 2 Error: oops/],
  ['a syntax error', 'const a = 1\nconst b = )', /Line 2 Syntax error/],
] as const)
  test(`${what} at the top level gives its line, and the next Run works`, async ({ page }) => {
    await runCode(page, code)
    await expect(problems(page)).toContainText(message)
    await expect(editor(page)).toHaveValue(code)
    await runAndCall(page, "return 'alive'")
    await expect(result(page)).toContainText('alive')
  })

for (const [what, body, message] of [
  ['an endless loop', 'for (;;) await null', 'endless loop'],
  ['an unhandled rejection', "Promise.reject(new Error('stray')); await new Promise(() => {})", 'stray'],
  ['a throw in a timer', 'await new Promise(() => setTimeout(() => null.x))', 'TypeError'],
  ['a throw', "throw new Error('oops')", 'oops'],
])
  test(`${what} in a handler ends the call with its message, and gives its line`, async ({ page }) => {
    await runAndCall(page, body)
    await expect(result(page)).toContainText(message)
    await expect(problems(page)).toContainText(new RegExp(`Line 7 .*${message}`))
    await runAndCall(page, "return 'alive'")
    await expect(result(page)).toContainText('alive')
  })

test('waiting on Postgres is not taken for an endless loop', async ({ page }) => {
  await runAndCall(page, "await db.query('SELECT pg_sleep(3.6)::text'); return 'rested'")
  await expect(result(page)).toContainText('rested')
})

test('Stop, the time limit and End the server each end the worker of a loop that awaits a timer', async ({ page }) => {
  const loop = 'const kept = []; for (;;) { kept.push(new Array(1000)); await new Promise((go) => setTimeout(go, 20)) }'
  /** The worker that runs the learner's code is the one that has been marked by it. */
  async function marked() {
    const marks = page.workers().map((worker) => worker.evaluate(() => self['marked']).catch(() => false))
    return (await Promise.all(marks)).filter(Boolean).length
  }
  for (const [body, press, message] of [
    [loop, 'Stop', /a call was cancelled/],
    [loop, undefined, /Line 7 .*go gave no answer within 5 s/],
    [`void (async () => { ${loop} })()`, 'End the server', /You ended the server/],
  ] as const) {
    await runAndCall(page, `self.marked = true; ${body}`)
    await expect.poll(marked).toBe(1)
    if (press) await button(page, press).click()
    await expect(problems(page)).toContainText(message, { timeout: 30_000 })
    await expect.poll(marked).toBe(0)
    await expect(status(page)).toHaveText('Stopped')
  }
  await button(page, 'Call').click()
  await expect(status(page)).toHaveText('Running · 1 tool')
})

test("Node's timers, console and listeners for uncaught errors work in a worker", async ({ page }) => {
  await runAndCall(
    page,
    `clearTimeout(setTimeout(() => process.exit()).unref())
    const heard = (event) => new Promise((resolve) => process.once(event, resolve))
    setImmediate(() => { throw 'thrown' })
    const thrown = await heard('uncaughtException')
    Promise.reject('rejected')
    console.log('%s and %s', thrown, await heard('unhandledRejection'), { at: new Set([1]) })
    return 'alive'`,
  )
  await expect(result(page)).toContainText('alive')
  await expect(page.getByRole('region', { name: 'Console' })).toContainText('thrown and rejected { at: Set(1) { 1 } }')
})

test('many Runs leave one server and one spare', async ({ page }) => {
  for (const name of ['a', 'b', 'c', 'd']) {
    await runCode(page, 'throw 1')
    await runCode(page, serving('', name))
    await button(page, 'Run').click()
    await expect(status(page)).toHaveText('Running · 1 tool')
  }
  await expect.poll(() => page.workers().filter((worker) => worker.url().startsWith('blob:null')).length).toBe(2)
})

test('a client reaches a server of the page, and is downloaded only for code that imports it', async ({ page }) => {
  const downloads = []
  page.on('request', (request) => request.url().includes('sandbox-client') && downloads.push(request.url()))
  await runAndCall(page, "return 'Alone.'")
  await expect(result(page)).toContainText('Alone.')
  expect(downloads).toEqual([])

  await runAndCall(
    page,
    `const { Client } = await import('@modelcontextprotocol/client')
    const { transportTo } = await import('./servers.ts')
    const client = new Client({ name: 'mine', version: '1' }, { versionNegotiation: { mode: 'auto' } })
    await client.connect(transportTo('weather'))
    await client.listTools()
    return (await client.callTool({ name: 'getWeather', arguments: { city: 'Brest' } })).structuredContent.summary`,
  )
  await expect(result(page)).toContainText('°C in Brest')
  expect(downloads).toHaveLength(1)
})
