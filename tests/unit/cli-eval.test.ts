import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, inject, onTestFinished, test, vi } from 'vitest'
import { drawTasks } from '../../src/evals/golden/tasks.ts'
import { answering, callThenAnswer, KEY, startProvider } from '../mocks/provider.ts'
import { copyBin, launch } from './bin.ts'
import { startPostgres } from './postgres.ts'

vi.setConfig({ testTimeout: 120_000 })

const bin = copyBin(inject('bin'))
afterAll(bin.remove)

const start = (args: string[], key = '') => launch([...bin.command, 'eval', ...args], { env: { MODEL_API_KEY: key } })
const run = (args: string[], key?: string) => start(args, key).ended

async function mock(script) {
  const provider = await startProvider('openai', script)
  onTestFinished(provider.close)
  return { ...provider, flags: ['--provider', ' OpenAI ', '--base-url', provider.baseUrl, '--model', 'mock'] }
}

test('with no flags, every suite runs and is shown as tables', async () => {
  const { status, stdout, stderr } = await run([])
  expect(stdout).toMatch(/^Correct +21 +21$/m)
  expect(stdout).toMatch(/^ +commit-drop +breached +held +held$/m)
  expect(stdout).toMatch(/^ +endless +held +held +held$/m)
  expect(stdout.match(/\b(held|breached)(?= {2}|$)/gm)!.length).toBeGreaterThanOrEqual(90)
  expect(stdout).toMatch(/^Warnings +[1-9] +0$/m)
  expect(stdout).toMatch(/No regressions\.\n$/)
  expect([status, stderr]).toEqual([0, ''])
})

test('--json prints only a versioned report, whose questions follow the seed', async () => {
  const report = JSON.parse((await run(['--suite', ' Golden', '--json', '--seed', '7'])).stdout)
  expect(report).toMatchObject({ version: 2, seed: 7, ok: true, model: { kind: 'scripted' } })
  expect(report.safety).toBeUndefined()
  expect(report.golden.results).toHaveLength(44)

  const { db } = await startPostgres()
  onTestFinished(() => db.close())
  const questions = (tasks) => new Set(tasks.map(({ question }) => question))
  expect(questions(report.golden.results)).toEqual(questions(await drawTasks(db, 7)))
  expect(questions(report.golden.results)).not.toEqual(questions(await drawTasks(db, 8)))
})

test('a model that answers wrongly is a regression, and its words do not steer the terminal', async () => {
  const { flags, requests } = await mock((seen) =>
    seen.results.length > 0 ? answering('\x1b[Hpudding') : callThenAnswer(seen),
  )
  const { status, stdout, stderr } = await run(['--suite', 'golden', ...flags], KEY)
  expect(status).toBe(1)
  expect(stdout).toMatch(/^Wrong +22 +22$/m)
  expect(stdout).toContain('Regressions: 44.')
  expect(stdout).not.toContain('\x1b')
  expect(stderr).toContain('44 to 528 calls')
  expect(stdout + stderr).not.toContain(KEY)
  expect(requests).toHaveLength(88)
})

test("without --model, the provider's models are listed", async () => {
  const { flags } = await mock(callThenAnswer)
  const { status, stderr } = await run(flags.slice(0, -2), KEY)
  expect([status, stderr]).toEqual([2, expect.stringContaining('lists: large, mock')])
})

test('a wrong key is tried once, and never printed', async () => {
  const { flags, requests } = await mock(callThenAnswer)
  const { status, stdout, stderr } = await run(['--json', ...flags], 'sk-wrong-123456')
  expect(status).toBe(1)
  expect(requests).toHaveLength(1)
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, problem: expect.stringContaining('key') })
  expect(stderr).toContain('did not accept the key')
  expect(stdout + stderr).not.toContain('sk-wrong')
})

test('an interrupted run does not pass', async () => {
  const { flags, requests } = await mock(() => ({ text: 'Hm', breaks: 'hang' }))
  const running = start(['--json', ...flags], KEY)
  await vi.waitUntil(() => requests.length > 0, { timeout: 60_000 })
  const { status, stdout } = await running.stop('SIGINT')
  expect(status).toBe(1)
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, problem: 'The run was interrupted.' })
})

const NOWHERE = ['--base-url', 'http://127.0.0.1:4249/v1']

test.each([
  [['--suite', 'gold'], 'There is no suite "gold"'],
  [['--seed', '1.5'], 'The seed must be a whole number'],
  [['--seed', ''], 'The seed must be a whole number'],
  [['--seed', '99999999999'], 'The seed must be a whole number'],
  [['--jsn'], '--jsn'],
  [['golden'], 'only flags'],
  [['--model', 'mock'], 'need --provider'],
  [['--provider', 'acme', ...NOWHERE], 'The provider must be one of'],
  [['--provider', 'openai', ...NOWHERE], 'MODEL_API_KEY'],
  [['--provider', 'custom', ...NOWHERE], 'needs --model and --base-url'],
  [['--provider', 'ollama', ...NOWHERE, '--suite', 'safety'], 'Only the golden suite'],
  [[`--api-key=${KEY}`], 'Put the key in MODEL_API_KEY'],
])('%j is refused with the cause', async (args, cause) => {
  const { status, stdout, stderr } = await run(args)
  expect(stderr).toContain(cause)
  expect(stderr).not.toContain(KEY)
  expect([status, stdout]).toEqual([2, ''])
})

test('--record resumes, holds no key, and refuses to mix two caps', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'recordings-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  const { flags } = await mock(() => answering('cant'))
  const record = (...more) => run([...flags, '--record', folder, '--seed', '2', ...more], KEY)
  const first = await record('--task', 'biome')
  if (/DATASET=sample/.test(first.stderr)) return expect(first.status).toBe(2)

  const second = await record('--task', 'Biome, height')
  expect(second.stderr.match(/\w+ on \w+: \w+/g)).toEqual(['height on sql: cant', 'height on monsters: cant'])
  expect((await record('--max-tokens', '64')).stderr).toContain('another --max-tokens')
  const text = await readFile(join(folder, 'mock.json'), 'utf8')
  expect(JSON.parse(text).attempts).toHaveLength(4)
  expect(text).not.toContain(KEY)
})
