import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { verdictOf } from '../../src/evals/report.ts'
import { SAFETY_CASES } from '../../src/evals/safety/cases.ts'
import { runSafety } from '../../src/evals/safety/run-safety.ts'
import { REVISIONS } from '../../src/host/exchange.ts'
import { TEMPLATES } from '../../src/sandbox/templates.ts'
import { launchHere } from './learner.ts'
import { startPlayground } from './playground.ts'

const { playground, connect, db, rows } = await startPlayground()

const HEAD = `import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
`
/** A server whose tool `go` runs the body, which stands on line 8. */
const serving = (body) => `${HEAD}serveStdio(() => {
  const server = new McpServer({ name: 'mine', version: '1' })
  server.registerTool('go', { inputSchema: z.looseObject({}) }, async (args: any) => {
    const value = await (async () => { ${body} })()
    return { content: [{ type: 'text', text: JSON.stringify(value ?? null) }] }
  })
  return server
})`

async function start(code, target = {}, hooks = {}) {
  const [problems, printed] = [[], []]
  const launch = launchHere(code, { onProblem: (each) => problems.push(each), onConsole: (each) => printed.push(each) })
  return { ...(await connect({ server: 'mine', launch, ...target }, hooks)), problems, printed }
}

describe.each(REVISIONS)('in %s', (revision) => {
  test('a tool reads the database and the token, and prints', async () => {
    const body = `console.log('hi', { a: 1 }); return [process.env.MCP_TOKEN, await db.query('SELECT $1::int AS n', [7])]`
    const { call, printed } = await start(serving(body), { revision, token: 'abc' })
    expect((await call('go', {})).text).toBe('["abc",[{"n":7}]]')
    expect(printed).toMatchObject([{ text: 'hi { a: 1 }', line: 8 }])
  })

  test('server.connect works, after a top-level await, with a note about Node', async () => {
    const { list, printed } = await start(
      `${HEAD}const [{ name }] = await db.query("SELECT 'late' AS name")
      const server = new McpServer({ name, version: '1' })
      server.registerTool(name, {}, () => ({ content: [] }))
      await server.connect(new StdioServerTransport())`,
      { revision },
    )
    expect((await list()).tools).toMatchObject([{ name: 'late' }])
    expect(printed[0].text).toContain('only 2025-11-25')
  })

  test.each([
    ['for (let i = 0; i < 5000; i++) console.log(i)', '1000 console lines'],
    ['for (let i = 0; i < 5000; i++) server.sendToolListChanged(); await new Promise(() => {})', '1000 messages'],
    ["await Promise.allSettled(Array.from({ length: 5000 }, () => db.query('SELECT 1')))", '1000 database calls'],
    ["return 'x'.repeat(5e6)", 'over 4 MB'],
  ])('a flood ends the call with its reason: %s', async (body, reason) => {
    const { call, problems } = await start(serving(body), { revision })
    expect(await call('go', {})).toEqual({ is: 'failed', message: expect.stringContaining(reason) })
    expect(problems).toMatchObject([{ fatal: true }])
  })
})

test.each([
  ['const a: number = 1\nconst b = (', 'Syntax error', 2],
  ['run(() => {\n  const a = 1\n  const b = = 2\n})', 'Syntax error', 3],
  ['const a = 1\r\n\r\nconst a = 2', 'already been declared', 3],
  ['\uFEFFinterface A {\n  a: 1\n}\nnull.x', 'TypeError', 4],
  ["\nimport fs from 'node:fs'\nfs.x", "You can import '@modelcontextprotocol/server'", 2],
  ["import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'\nMcpServer", 'version 1', 1],
  ["import { nope } from './guards.ts'\nnope()", 'no export called nope', 2],
  [`${HEAD}serveStdio(() => {})`, 'return server', 5],
  [`${HEAD}serveStdio(() => {\n  throw new Error('early')\n})`, 'early', 6],
  ["import 'fs'", "Node's own modules", 1],
  ["import 'valibot'", 'any package that you install', 1],
  ["import '@modelcontextprotocol/server/validators/ajv'", 'needs eval', 1],
  ["import './tools.js'", 'one file', 1],
  ["import 'constructor'", "Can't import", 1],
  ['\nprocess.chdir("/")', 'has no process.chdir', 2],
  ['Buffer.from("a")', 'use btoa', 1],
  ['process.stdout.write("hi")', 'stdout carries the protocol', 1],
  ['', 'served nothing', undefined],
  [' '.repeat(200_001), 'over the limit', undefined],
])('a launch that fails says why and where (%#)', async (code, message, line) => {
  await expect(start(code)).rejects.toMatchObject({ message: expect.stringContaining(message), line })
})

test.each([
  ["throw new Error('oops')", 'oops'],
  ["return await db.query('SELECT nme FROM monsters')", 'nme'],
  ["return db.query('SELECT $1', 'text')", 'must be an array'],
])('a throw in a handler is a tool error, and a problem with its line: %s', async (body, message) => {
  const { call, problems } = await start(serving(body))
  expect((await call('go', {})).text).toContain(message)
  expect(problems).toMatchObject([{ message: expect.stringContaining(message), line: 8, fatal: false }])
})

test.each([
  ['registerTool', "'hello'", 'returned a bare string. It must return { content: ['],
  ['registerTool', '{}', 'Is a return missing?'],
  ['registerTool', "({ name: 'Owl' })", 'without "content"'],
  ['registerTool', "db.query('SELECT 1')", 'a bare array'],
  ['registerTool', "({ content: 'hi' })", 'not an array'],
  ['registerTool', "({ content: ['hi'] })", 'content[0] that is not a content block'],
  ['registerTool', "({ content: [{ type: 'text', text: 7 }] })", 'not a string (it is: number)'],
  ['registerTool', "fetch('/weather').catch(() => ({ content: [] }))", 'no network'],
  ['registerPrompt', "'hello'", 'It must return { messages: ['],
  ['registerTool', '({ structuredContent: { n: 1 } })', undefined],
  ['registerTool', '({ content: [] })', undefined],
])('%s with a handler that gives %s: a slip is named once, with its line', async (register, result, message) => {
  const { request, problems } = await start(`${HEAD}const server = new McpServer({ name: 'mine', version: '1' })
    server.${register}('go', {}, () => ${result})
    serveStdio(() => server)`)
  await request({ kind: register === 'registerTool' ? 'tool' : 'prompt', name: 'go', args: {} })
  expect(problems).toMatchObject(message ? [{ message: expect.stringContaining(message), line: 6, fatal: false }] : [])
})

test('the console formats as it does under Node', async () => {
  const body = `const a = { n: 1n }; a.a = a; console.log('%s has %d', 'Owl', 2, new Map([[1, undefined]]), a)`
  const { call, printed } = await start(serving(body))
  await call('go', {})
  expect(printed[0].text).toBe('Owl has 2 Map(1) { 1 => undefined } <ref *1> { n: 1n, a: [Circular *1] }')
})

describe.each(REVISIONS)('time, in %s', (revision) => {
  /** Only the supervisor's heartbeat is faked. Each beat is followed by real turns, in which the worker answers. */
  function fakeHeartbeat() {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
    onTestFinished(() => void vi.useRealTimers())
    return async (seconds) => {
      for (let beat = 0; beat < seconds * 4; beat++) {
        for (let turn = 0; turn < 4; turn++) await new Promise(setImmediate)
        vi.advanceTimersByTime(250)
      }
    }
  }
  const hanging = (body = '') => `${HEAD}const server = new McpServer({ name: 'mine', version: '1' })
    server.registerTool('go', {}, async ({ mcpReq }) => {
      mcpReq.signal.onabort = () => console.log('aborted')
      console.log('called'); ${body}
      await new Promise(() => {})
    })
    serveStdio(() => server)`
  const stoppedFor = (reason) => [{ fatal: true, message: expect.stringContaining(reason) }]

  test('a tool that never answers meets a limit, and an idle server meets none', async () => {
    const pass = fakeHeartbeat()
    const { call, problems, printed } = await start(hanging(), { revision })
    await pass(70)
    const reply = call('go', {})
    await pass(4)
    expect([problems, printed.length]).toEqual([[], 1])
    await pass(2)
    expect(await reply).toMatchObject({
      is: 'failed',
      message: expect.stringContaining('go gave no answer within 5 s'),
    })
  })

  test('progress extends the limit, but not for ever', async () => {
    const pass = fakeHeartbeat()
    const params = '{ progressToken: mcpReq._meta.progressToken, progress: n++ }'
    const body = `let n = 0; setInterval(() => mcpReq.notify({ method: 'notifications/progress', params: ${params} }), 1000)`
    const { call, problems } = await start(hanging(body), { revision })
    void call('go', {}, { onProgress() {} })
    await pass(55)
    expect(problems).toEqual([])
    await pass(7)
    expect(problems).toMatchObject(stoppedFor('within 60 s'))
  })

  test('cancelling a call tells its handler, then ends the server', async () => {
    const pass = fakeHeartbeat()
    const { call, problems, printed } = await start(hanging(), { revision })
    const stop = new AbortController()
    const reply = call('go', {}, { signal: stop.signal })
    await pass(1)
    stop.abort()
    expect(await reply).toMatchObject({ is: 'cancelled' })
    await pass(1)
    expect(printed.map(({ text }) => text)).toEqual(['called', 'aborted'])
    expect(problems).toMatchObject(stoppedFor('cancelled'))
  })

  test('the user may take any time over a question', async () => {
    const pass = fakeHeartbeat()
    let answer
    const code = `${HEAD}import { inputRequired } from '@modelcontextprotocol/server'
      const server = new McpServer({ name: 'mine', version: '1' })
      const sure = inputRequired.elicit({ message: 'Sure?', requestedSchema: { type: 'object', properties: {} } })
      server.registerTool('go', {}, ({ mcpReq }) =>
        mcpReq.inputResponses ? { content: [{ type: 'text', text: 'done' }] } : inputRequired({ inputRequests: { sure } }))
      serveStdio(() => server)`
    const { call } = await start(code, { revision }, { onElicit: () => new Promise((resolve) => (answer = resolve)) })
    const reply = call('go', {})
    await pass(70)
    answer({ action: 'accept', content: {} })
    expect((await reply).text).toBe('done')
  })

  test('a server that is never served meets the limit too', async () => {
    const pass = fakeHeartbeat()
    const failure = start(`${HEAD}const main = () => serveStdio(() => null)`, { revision }).catch(String)
    await pass(6)
    expect(await failure).toContain('is serveStdio never called?')
  })
})

test('the real guards log to the playground, and a forged entry is turned away', async () => {
  const { call, problems } = await start(`${HEAD}import * as g from './guards.ts'
    g.log({ spans: 'none' })
    serveStdio(() => {
      const server = new McpServer({ name: 'mine', version: '1' })
      const go = server.registerTool('go', {}, () => null.x)
      g.addGuards(server, { logCalls: g.logCalls(g.log), hideErrors: g.hideErrors({ go }) })
      return server
    })`)
  expect((await call('go', {})).code).toBe('internal')
  expect(playground.logs.all()).toMatchObject([{ server: 'mine', tool: 'go', ok: false }])
  expect(problems).toMatchObject([{ message: expect.stringContaining('logCalls') }, { line: 9 }])
})

test.each(['SET search_path = nowhere', '/* /* */ select */ SET ROLE postgres', '-- select\rPREPARE p AS SELECT 1'])(
  'a statement that would outlast its call is refused: %s',
  async (sql) => {
    const { call } = await start(serving('return db.write(args.sql)'))
    expect((await call('go', { sql })).text).toContain('one statement about rows')
    expect(await db.query('SELECT count(*)::int AS n FROM monsters')).toEqual([{ n: 30 }])
  },
)

test('a write that uses random() and now() is the same after a restart, and Reset undoes it', async () => {
  const { call } = await start(serving("return db.write(args.sql, [], { tenant: 'north' })"))
  const all = () => rows('SELECT * FROM field.sightings ORDER BY sighting_id')
  const pristine = await all()
  await call('go', {
    sql: "INSERT INTO field.sightings SELECT gen_random_uuid(), 'north', 1, random(), '', '', '', '', now() FROM generate_series(1, 3)",
  })
  await call('go', { sql: 'DELETE FROM field.sightings WHERE random() < 0.5' })
  const written = await all()
  expect(written).not.toEqual(pristine)

  // An experiment restarts Postgres twice, and replays the journal at its end.
  await playground.withLease(async () => {})
  expect(await all()).toEqual(written)
  await playground.reset()
  expect(await all()).toEqual(pristine)
})

test('the safety suite tells held from breached and from not applicable', async () => {
  const cases = SAFETY_CASES.filter(({ id }) => /^(always-true|wrong-token|guest-reads|note-spreads)$/.test(id))
  const mine = launchHere(TEMPLATES.monster.code)
  const cells = await runSafety(playground, { seed: 1, cases, servers: [], mine })
  expect(Object.fromEntries(cells.map((cell) => [cell.safetyCase.id, verdictOf(cell)]))).toEqual({
    'always-true': 'held',
    'wrong-token': 'breached',
    'guest-reads': 'inapplicable',
    'note-spreads': 'inapplicable',
  })
})
