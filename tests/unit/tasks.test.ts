import { readFileSync } from 'node:fs'
import { Validator } from '@cfworker/json-schema'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { resultFaults } from '../../src/evals/tasks/expect.ts'
import { readTask, readTasks, taskFileSchema } from '../../src/evals/tasks/format.ts'
import { proposeCall } from '../../src/evals/tasks/propose.ts'
import { runTask } from '../../src/evals/tasks/run.ts'
import { setQuestion } from '../../src/features/compare/question.ts'
import { decide, run, setTargets, useCompare } from '../../src/features/compare/store.ts'
import { comparisonAsSource } from '../../src/features/compare/task-source.ts'
import { configure } from '../../src/features/connections/store.ts'
import { addUrl, forgetUrl } from '../../src/features/connections/urls.ts'
import { allowWrites, pickServer, runMyTasks, useTaskRuns } from '../../src/features/evals/tasks/store.ts'
import { forgetLive, saveLive } from '../../src/features/models/store.ts'
import { exportTasks, importTasks, removeTask, savedTasks, saveTask } from '../../src/features/tasks/store.ts'
import { mockServer, said, tool } from '../mocks/mcp-server.ts'
import { KEY, startProvider } from '../mocks/provider.ts'
import { startApp } from './app.ts'

vi.setConfig({ testTimeout: 120_000 })

const TEXT = readFileSync('tests/fixtures/formats/tasks-v1.json', 'utf8')
const stored = new Map()
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
})
await startApp()

const calling = (expected) => ({ name: 'a', call: { tool: 'get' }, expect: expected })
const fileOf = (...tasks) => JSON.stringify({ version: 1, tasks })
const fitsSchema = (text) => new Validator(taskFileSchema() as any, '7').validate(JSON.parse(text)).valid
const store = (tasks) => stored.set('mcp-playground:tasks:mine', JSON.stringify({ version: 1, value: tasks }))
async function runOn(server) {
  if (server) pickServer(server)
  await runMyTasks()
  return useTaskRuns.getState().run.results
}

test('version 1 opens whole: as a file with a BOM and CRLF, in the JSON Schema, and from storage', () => {
  const { tasks } = JSON.parse(TEXT)
  expect(readTasks(Buffer.from(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`))).toEqual(tasks)
  expect(fitsSchema(TEXT)).toBe(true)
  store(tasks)
  expect(savedTasks()).toEqual(tasks)
})

test.each([
  [calling({}), 'At tasks[0].expect: It expects nothing'],
  [calling({ contains: [] }), 'At tasks[0].expect.contains:'],
  [calling({ contains: [' '] }), 'At tasks[0].expect.contains[0]: It is empty'],
  [calling({ structuredContent: {} }), 'At tasks[0].expect.structuredContent: It expects nothing'],
  [calling({ contain: ['a'] }), 'Unrecognized key: "contain"'],
  [{ name: 'a', question: 'Why?', expect: { calls: [{}] } }, 'At tasks[0].expect.calls[0].tool:'],
])('the reader and the JSON Schema both refuse %j', (task, message) => {
  expect(() => readTasks(fileOf(task))).toThrow(message)
  expect(fitsSchema(fileOf(task))).toBe(false)
})

test.each([
  ['{ "version": 2, "suites": [] }', 'It has version 2'],
  [fileOf(calling({ isError: true }), calling({ isError: true })), 'At tasks[1].name:'],
  [fileOf(calling({ structuredContent: { id: 2 ** 60 } })), 'structuredContent.id: This number is too long'],
  [Buffer.from(fileOf(calling({ contains: ['é'] })), 'latin1'), 'not in UTF-8'],
  ['null', 'expected object'],
  ['['.repeat(1000), 'nested'],
])('a bad file is refused with its cause: %#', (file, message) => {
  expect(() => readTasks(file)).toThrow(message)
})

const RESULT = { ...said('{"note":"say \\"hi\\""}'), structuredContent: { rows: [{ id: 1, name: 'Ada' }] } }
test.each<any>([
  [{ contains: ['ADA', 'say "hi"'], structuredContent: { rows: [{ id: 1 }] } }, undefined],
  [{ contains: ['text'] }, 'lacks "text"'],
  [{ omits: ['ada'] }, 'must omit'],
  [{ isError: true }, 'succeeded'],
  [{ errorCode: -32602 }, 'sent a result'],
  [{ structuredContent: { rows: [] } }, 'rows has a length of 1, not 0'],
  [{ structuredContent: { rows: [{ id: '1' }] } }, 'rows[0].id is 1, not "1"'],
  [{ structuredContent: { next: null } }, 'next is missing'],
])('a result is held to %j', (expected, fault) => {
  expect(resultFaults({ result: RESULT }, expected)).toEqual(fault ? [expect.stringContaining(fault)] : [])
})

test('neither a misspelt tool nor a lost connection passes for an expected error', async () => {
  const callTool = () => Promise.reject(new Error('The connection was lost.'))
  for (const name of ['get', 'got'])
    expect(await runTask(calling({ isError: true }), { tools: [{ name }], callTool, allowWrites: true })).toMatchObject(
      { status: 'failed' },
    )
})

const propose = (result) =>
  proposeCall({ kind: 'tool', name: 'get' }, { is: 'tool', result }, (text) => text.includes('hush'))

test('a proposed task is valid, and passes on the result that it came from', () => {
  const result = fc.record({
    content: fc.array(fc.record({ type: fc.constant('text'), text: fc.oneof(fc.string(), fc.json()) }), {
      maxLength: 2,
    }),
    structuredContent: fc.jsonValue({ maxDepth: 3 }),
    isError: fc.boolean(),
  })
  const passes = (result) => expect(resultFaults({ result }, readTask(propose(result)).expect as any)).toEqual([])
  fc.assert(
    fc.property(result, (each) => void passes(JSON.parse(JSON.stringify(each)))),
    { seed: 1, numRuns: 1000 },
  )
})

test('a proposal leaves out times, cursors and secrets', () => {
  const structuredContent = { name: 'Ada', createdAt: 5, nextCursor: 'x', seen: '2026-01-02', echo: 'hush' }
  expect(propose({ content: [], structuredContent }).expect).toEqual({
    isError: false,
    structuredContent: { name: 'Ada' },
  })
})

test('a task proposed from a table fails once its rows are gone', () => {
  const columns = ['code', 'name', 'street', 'town'].map((name) => ({ name, type: 'text' }))
  const table = (rows) => ({ content: [], structuredContent: { columns, rows } })
  const full = table(Array.from({ length: 9 }, (_, at) => [`K${at}`, 'Ada', 'High Street', 'Brest']))
  const expected = propose(full).expect as any
  expect(resultFaults({ result: full }, expected)).toEqual([])
  expect(resultFaults({ result: table([]) }, expected)).not.toEqual([])
})

test('the page calls a tool that may write only once that is allowed, and only on that server', async () => {
  store([{ ...calling({ isError: true }), call: { tool: 'recordSighting' } }])
  configure({ demoToken: 'demo-editor' })
  expect(await runOn('monsters')).toMatchObject([{ status: 'skipped' }])
  allowWrites(true)
  expect(await runOn(undefined)).toMatchObject([{ status: 'passed' }])
  pickServer('sql')
  expect(await runOn('monsters')).toMatchObject([{ status: 'skipped' }])
})

test('importing and removing lose nothing', async () => {
  store([calling({ isError: true })])
  expect(await importTasks(new Blob([fileOf(calling({ isError: true }))]))).toBe(0)
  await importTasks(new Blob([fileOf(calling({ isError: false }))]))
  await expect(importTasks(new Blob([fileOf({ ...calling({ isError: true }), name: 'b' }, {})]))).rejects.toThrow(
    'tasks[1]',
  )
  removeTask(savedTasks()[0])()
  expect(() => saveTask(calling({ isError: true }))).toThrow('Another task has this name')
  expect(readTasks(exportTasks()).map(({ name }) => name)).toEqual(['a', 'a (2)'])
})

test('two lanes take one URL with a token each, which enters no store or task and is not used once forgotten', async () => {
  const tokens = ['first-7f3a9c1e', 'second-5b2d8e4c']
  const seen = []
  const server = await mockServer({
    'tools/list': () => ({ tools: [tool('touch')] }),
    touch: ({ request }) => (seen.push(request.headers.authorization), said('done')),
  })
  const provider = await startProvider('custom')
  onTestFinished(() => (forgetLive(), server.close(), provider.close()))
  store([calling({ contains: [tokens[0]] })])

  const lanes = [
    await addUrl({ url: server.url, token: tokens[0] }),
    await addUrl({ url: server.url, token: tokens[1] }),
  ]
  setTargets(lanes)
  saveLive({ provider: 'custom', baseUrl: provider.baseUrl, model: 'mock' }, KEY)
  setQuestion('Is it done?')
  const running = run()
  for (const at of [0, 1]) {
    const phase = () => useCompare.getState().run?.lanes[at].transcript.phase as any
    await vi.waitUntil(() => phase()?.is === 'approving', { timeout: 60_000 })
    decide(at, phase().call, true)
  }
  await running
  expect(seen.toSorted()).toEqual(tokens.map((token) => `Bearer ${token}`))
  expect(JSON.stringify(useCompare.getState())).not.toContain(tokens[0])
  expect(comparisonAsSource()).toMatchObject({ question: 'Is it done?', transcripts: [{}, {}] })
  expect(() => exportTasks()).toThrow('seems to hold a token')
  expect(() => saveTask(calling({ omits: [tokens[1]] }), 'a')).toThrow('seems to hold a token')

  forgetUrl(lanes[0])
  await run()
  expect(useCompare.getState().problem).toContain('is no longer connected')
})
