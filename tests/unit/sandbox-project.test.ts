// Each file in styles/ is a way of writing a server that the SDK's documentation shows.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { afterAll, expect, test } from 'vitest'
import files from 'virtual:project'
import { frame, jsonLines, launch, ROOT } from './bin.ts'
import { launchHere } from './learner.ts'
import { startPlayground } from './playground.ts'

const { connect } = await startPlayground()

const project = mkdtempSync(join(tmpdir(), 'my-mcp-server-'))
afterAll(() => rmSync(project, { recursive: true, force: true }))
for (const [path, text] of Object.entries<string>(files)) {
  mkdirSync(dirname(join(project, path)), { recursive: true })
  writeFileSync(join(project, path), text)
}
// These links save an install, and building the database on every run.
for (const folder of ['node_modules', '.cache']) symlinkSync(join(ROOT, folder), join(project, folder), 'junction')
const START = [process.execPath, join(project, 'start.js')]

function writeServer(style) {
  const code = readFileSync(join(import.meta.dirname, `styles/${style}.ts`), 'utf8')
  writeFileSync(join(project, 'server.ts'), code)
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
