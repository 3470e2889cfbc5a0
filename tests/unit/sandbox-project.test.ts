// Each file in styles/ is a way of writing a server that the SDK's documentation shows.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { afterAll, expect, test } from 'vitest'
import kit from 'virtual:project'
import { shopSql } from '../../src/lessons/5-trust/04-design-a-shop/shop.ts'
import { assembleProject } from '../../src/sandbox/project/assemble.ts'
import { frame, jsonLines, launch, ROOT } from './bin.ts'
import { launchHere } from './learner.ts'
import { startPlayground } from './playground.ts'

const { connect } = await startPlayground()

const project = mkdtempSync(join(tmpdir(), 'my-mcp-server-'))
afterAll(() => rmSync(project, { recursive: true, force: true }))
// This link saves an install.
symlinkSync(join(ROOT, 'node_modules'), join(project, 'node_modules'), 'junction')
const START = [process.execPath, join(project, 'start.js')]

function writeServer(style) {
  const code = readFileSync(join(import.meta.dirname, `styles/${style}.ts`), 'utf8')
  for (const [path, text] of assembleProject(kit, { code }).files) {
    mkdirSync(dirname(join(project, path)), { recursive: true })
    writeFileSync(join(project, path), text)
  }
  return code
}

/** All that a client can see of a server. */
async function observe(target) {
  const { list, request, close } = await connect({ server: 'mine', ...target })
  const seen = [
    await list(),
    await request({ kind: 'tool', name: 'hoot', args: { name: 'Ada' } }),
    await request({ kind: 'tool', name: 'hoot', args: { name: 7 } }),
    await request({ kind: 'resource', name: 'nest://ada' }),
    await request({ kind: 'prompt', name: 'describe', args: { name: 'Ada' } }),
  ]
  await close()
  return seen
}

test.each([
  ['connect', '2025-11-25'],
  ['low-level-connect', '2025-11-25'],
  ['json-schema', '2025-11-25'],
  ['primitives', '2026-07-28'],
])('%s gives the same results in the sandbox and in the project, in %s', async (style, revision) => {
  const code = writeServer(style)
  const [problems, printed] = [[], []]
  const listeners = {
    onProblem: (problem) => problems.push(problem),
    // The sandbox's own note on server.connect is a warning.
    onConsole: ({ level, text }) => level !== 'warn' && printed.push(`${text}\n`),
  }
  const here = await observe({ revision, launch: launchHere(code, listeners) })
  expect(JSON.stringify(here[1])).toContain('Hoot, Ada')
  expect(problems).toEqual([])

  const stdio = new StdioClientTransport({ command: START[0], args: [START[1]], stderr: 'pipe' })
  let stderr = ''
  stdio.stderr.on('data', (text) => (stderr += text))
  expect(await observe({ revision, launch: async () => stdio })).toEqual(here)
  expect(stderr).toBe(printed.join(''))
})

test('frames that are piped in are answered before the project exits', async () => {
  writeServer('primitives')
  const { child, ended } = launch(START)
  const call = (id, name) => frame(id, 'tools/call', { name: 'hoot', arguments: { name } })
  // A byte order mark, CRLF, lines that get no answer, and no newline at the end.
  child.stdin.end(`\uFEFF${call(1, 'Ada')}\r\n\r\nnot JSON\n{"id":3,"method":"ping"}\n${call(2, 'Zoë\u2028')}`)
  const { status, stdout } = await ended
  const calls = jsonLines(stdout).map(({ result }) => result.structuredContent.call)
  expect([status, calls]).toEqual([0, ['Hoot, Ada', 'Hoot, Zoë\u2028']])
})

test('a server that closes its connection on Ctrl+C exits, though stdin is open', async () => {
  writeServer('json-schema')
  const { output, stop } = launch(START)
  await expect.poll(() => output.stderr).toBe('server.ts\n')
  expect((await stop('SIGINT')).status).toBe(0)
})

test('a project holds only the guards, data and packages that its server uses', () => {
  const userTables = ['orders', 'salaries', 'клиенты'].map((name) => ({ name, columns: [], key: [], csv: new Blob() }))
  const pathsOf = (code, pattern) =>
    [...assembleProject(kit, { code, userTables }).files.keys()].filter((path) => pattern.test(path)).sort()
  const empty = readFileSync('src/sandbox/templates/empty.ts', 'utf8')
  expect(pathsOf(empty, /db|guards|migrations/)).toEqual([])
  expect(assembleProject(kit, { code: empty }).files.get('package.json')).not.toMatch(/pg/)
  const two = 'import {\r\n  redact as hide, // it\'s needed\r\n  authorize } from "./guards"'
  expect(pathsOf(two, /guards\//)).toEqual(['lib/guards/authorize.ts', 'lib/guards/redact.ts'])
  const reads = (table) => `import { db } from './db.ts'\ndb.query('SELECT * FROM ${table}')`
  expect(pathsOf(reads('orders'), /csv|rows.sql/)).toEqual(['migrations/021-orders.csv'])
  for (const other of ['orders', 'monsters'])
    expect(pathsOf(reads(`${other} JOIN клиенты`), /csv/)).toContain('migrations/021-клиенты.csv')
  expect(pathsOf(reads('monsters'), /csv|rows.sql/)).toEqual(['migrations/011-bestiary-rows.sql'])

  const { files } = assembleProject(kit, { code: reads('shop.products'), lessonTables: (role) => shopSql([], role) })
  expect([...files.keys()].filter((path) => path.startsWith('migrations/'))).toEqual(['migrations/025-lesson.sql'])
  expect(files.get('migrations/025-lesson.sql')).toMatch(/^CREATE ROLE my_server_app;[^]*shop.orders TO my_server_app/)
})

test('a project holds just the servers that its code names', () => {
  const pathsOf = (use) => [
    ...assembleProject(kit, { code: `import { transportTo } from './servers'\n${use}` }).files.keys(),
  ]
  const serversOf = (use) => pathsOf(use).flatMap((path) => /^servers\/(\w+)\.ts$/.exec(path)?.[1] ?? [])
  expect(pathsOf("transportTo('weather') // not 'monsters'").filter((path) => /monsters|db|exped/.test(path))).toEqual(
    [],
  )
  expect(serversOf('const behind = { weather: 1, "expeditions": 2 }')).toEqual(['weather', 'expeditions'])
  expect(serversOf('transportTo(process.env.NAME)')).toHaveLength(3)
})

test('a project whose server imports jose installs it', () => {
  const code = readFileSync(join(ROOT, 'src/lessons/7-govern/02-audience-and-scope/solution.ts'), 'utf8')
  const { dependencies } = JSON.parse(assembleProject(kit, { code }).files.get('package.json') as string)
  expect(dependencies.jose).toMatch(/^\d+\./)
})
