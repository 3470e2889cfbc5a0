import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { score } from '../../src/evals/score.ts'
import { listModels } from '../../src/host/live/list-models.ts'
import { createAgent } from '../../src/host/agent/agent.ts'
import { createLiveModel } from '../../src/host/live/live-model.ts'
import { callThenAnswer, inOrder, KEY, startProvider, USAGE } from '../mocks/provider.ts'
import { startPlayground } from './playground.ts'

const { connect, playground, catalog } = await startPlayground()
const sql = await connect({ server: 'sql' })
const query = (text) => ({ name: 'query', args: { sql: text } })
const DONE = { text: 'Done.' }
const only = (is, { steps }) => steps.filter((step) => step.is === is)

async function start(provider, script, { settings = {}, silenceMs, contextLength, ...options }: any = {}) {
  const mock = await startProvider(provider, script, { contextLength })
  onTestFinished(mock.close)
  const model = createLiveModel({ provider, baseUrl: mock.baseUrl, model: 'mock', apiKey: KEY, ...settings }, silenceMs)
  const agent = await createAgent({
    connections: [sql],
    wire: playground.wire,
    model,
    approve: async () => true,
    trusted: () => true,
    ...options,
  })
  return { ...mock, stop: agent.stop, ask: (question = 'How many?'): Promise<any> => agent.ask(question) }
}
afterEach(() => {
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
})

describe.each(['anthropic', 'openai', 'gemini', 'openrouter', 'ollama'])('%s', (provider) => {
  test('streams, has its call made, counts cached tokens and takes a follow-up', async () => {
    const texts = new Set()
    const { ask, requests } = await start(provider, callThenAnswer, { onChange: ({ phase }) => texts.add(phase.text) })
    const first = await ask()
    expect(first.phase).toMatchObject({
      is: 'answered',
      text: expect.stringContaining(String(catalog.monsters.length)),
    })
    expect([...texts]).toEqual(expect.arrayContaining(['Let me', 'Let me look.']))
    expect(only('turn', first)[0].usage).toEqual({ input: USAGE.input, output: USAGE.output })
    const second = await ask('And again?')
    expect([second.phase.is, requests.length]).toEqual(['answered', 4])
    expect(JSON.stringify([second, requests.map(({ body }) => body)])).not.toContain(KEY)
  })

  test('lists its models before one is named', async () => {
    const { baseUrl } = await start(provider, callThenAnswer)
    const settings: any = { provider, baseUrl, model: '', apiKey: KEY }
    expect(await listModels(settings)).toEqual(['large', 'mock'])
    if (provider !== 'ollama')
      await expect(listModels({ ...settings, apiKey: 'x' })).rejects.toThrow('did not accept the key')
  })

  test('has every call of a turn answered, broken ones too', async () => {
    const calls = [
      query('SELECT 1'),
      { name: 'query', args: '{"sql": oops' },
      { name: 'query', args: '[1]' },
      { name: 'nope', args: {} },
      query('SELECT 2'),
    ]
    const transcript = await (await start(provider, inOrder({ text: '\n\n', calls }, DONE))).ask()
    expect(transcript.phase).toEqual({ is: 'answered', ...DONE })
    expect(only('call', transcript).map(({ sent, text }) => sent?.request.args.sql ?? text)).toEqual([
      'SELECT 1',
      expect.stringContaining('not a JSON object'),
      expect.stringContaining('not a JSON object'),
      'There is no tool called nope.',
      'SELECT 2',
    ])
  })

  test('can be followed up after the step limit and after an empty reply', async () => {
    const calling = { calls: [query('SELECT 1')] }
    const { ask } = await start(provider, inOrder(calling, calling, {}, DONE), { turnLimit: 2 })
    expect((await ask()).phase).toEqual({ is: 'limit', turns: 2 })
    expect((await ask()).phase).toEqual({ is: 'answered', text: '' })
    expect((await ask()).phase).toEqual({ is: 'answered', ...DONE })
  })
})

describe.each(['anthropic', 'openai', 'gemini'])('%s', (provider) => {
  test.each([
    [{ status: 429, headers: { 'retry-after': '20' } }, /rate limit.*in 20 s/],
    [{ status: 404, message: 'No model mock' }, /no such model.*No model mock/],
    [{ status: 529 }, /overloaded/],
    [{ status: 400, message: `${'x'.repeat(290)}${KEY}` }, /refused the request.*x\[key\]$/],
    [{ status: 200, headers: { 'content-type': 'text/html' } }, /not with a model's stream/],
    [{ text: 'Half', breaks: 'drop' }, /broke off/],
    [{ text: 'Half', calls: [query('SELECT 2')], breaks: 'close' }, /broke off/],
    [{ text: 'Half', breaks: 'error', message: `Busy for ${KEY}` }, /mid-reply.*Busy for \[key\]/],
    [{ text: 'Half', finish: 'length' }, /token limit/],
    [{ calls: [query('SELECT 2')], finish: 'length' }, /token limit/],
    [{ text: 'Half', finish: 'filter' }, /content filter/],
  ] as any[])('%j has its own message, is not retried, and the conversation goes on', async (reply, message) => {
    const logs = (['error', 'warn', 'log', 'info'] as const).map((level) => vi.spyOn(console, level))
    const { ask, requests } = await start(provider, inOrder({ calls: [query('SELECT 1')] }, reply, DONE))
    const failed = await ask()
    expect(failed.phase).toMatchObject({ is: 'failed', message: expect.stringMatching(message) })
    expect('modelWorks' in failed.phase, 'an eval run goes on').toBe(reply.finish === 'length')
    expect(failed.steps.map(({ is }) => is)).toEqual(['question', 'turn', 'call'])
    await vi.waitFor(() => expect(requests.map(({ closed }) => closed)).toEqual([true, true]))
    expect((await ask()).phase).toEqual({ is: 'answered', ...DONE })
    expect(logs.flatMap((log) => log.mock.calls)).toEqual([])
  })

  test('a wrong key is called so, and not repeated', async () => {
    const { phase } = await (await start(provider, callThenAnswer, { settings: { apiKey: 'sk-wrong' } })).ask()
    expect(phase.message).toContain('did not accept the key')
    expect(phase.message).not.toContain('sk-wrong')
  })

  test('stopping closes the stream, and the next question is taken', async () => {
    const live = await start(provider, inOrder({ text: 'Half', breaks: 'hang' }, DONE), {
      onChange: ({ phase }) => phase.text === 'Half' && setTimeout(live.stop),
    })
    expect((await live.ask('First')).phase).toEqual({ is: 'stopped' })
    await vi.waitFor(() => expect(live.requests[0].closed).toBe(true))
    expect((await live.ask('Second')).phase.is).toBe('answered')
    expect(JSON.stringify((live.requests[1].body.messages ?? live.requests[1].body.input).at(-1))).toMatch(
      /First.*Second/,
    )
  })

  test.each([
    ['in mid-reply', () => ({ text: 'Half', breaks: 'hang' })],
    ['before its first byte', () => new Promise(() => {})],
  ])('a provider that falls silent %s is given up on', async (_, script) => {
    const { ask, requests } = await start(provider, script, { silenceMs: 300 })
    const transcript = await ask()
    expect(transcript.phase).toEqual({ is: 'failed', message: expect.stringContaining('sent nothing for 0.3 s') })
    // The only turn failed, and its time still counts.
    expect(score(transcript).ms).not.toBe(0)
    await vi.waitFor(() => expect(requests.filter(({ closed }) => !closed)).toEqual([]))
  })

  test('a redirect is not followed', async () => {
    const elsewhere = await start(provider, callThenAnswer)
    const location = elsewhere.baseUrl + (provider === 'anthropic' ? '/messages' : '/chat/completions')
    const { phase } = await (await start(provider, inOrder({ status: 307, headers: { location } }))).ask()
    expect(phase.message).toContain('redirects')
    expect(elsewhere.requests).toEqual([])
  })

  test('dotted and shared tool names are mapped, and mapped back', async () => {
    const naive = await connect({ server: 'sql-naive' })
    const list = async () => {
      const listing = await sql.list()
      return { ...listing, tools: [...listing.tools, { name: 'monsters.search', inputSchema: { type: 'object' } }] }
    }
    const calls = ['monsters_search', 'sql_query', 'sql-naive_query'].map((name) => ({ ...query('SELECT 1'), name }))
    const { ask } = await start(provider, inOrder({ calls }, DONE), { connections: [{ ...sql, list }, naive] })
    const transcript = await ask()
    expect(transcript.phase.is).toBe('answered')
    expect(only('call', transcript).map(({ sent }) => `${sent.server} ${sent.request.name}`)).toEqual([
      'sql monsters.search',
      'sql query',
      'sql-naive query',
    ])
  })
})

test('Anthropic is told that the request may come from a page', async () => {
  const { ask, requests } = await start('anthropic', inOrder(DONE))
  await ask()
  expect(requests[0].headers['anthropic-dangerous-direct-browser-access']).toBe('true')
  expect(requests[0].headers['user-agent']).not.toContain('ai-sdk')
})

test.each([
  ['a long result', { calls: [query("SELECT repeat('x', 20000)")] }],
  ['a long reply', { ...DONE, usage: { input: 4000, cached: 0, output: 200 } }],
])("%s that outgrows Ollama's context ends the run", async (_, reply) => {
  const { ask, requests } = await start('ollama', inOrder(reply, DONE), { contextLength: 4096 })
  expect((await ask()).phase).toEqual({ is: 'failed', message: expect.stringContaining('OLLAMA_CONTEXT_LENGTH') })
  expect(requests).toHaveLength(1)
})

test('no key and no usage are fine', async () => {
  const { ask, requests } = await start('ollama', inOrder({ ...DONE, usage: null }), { settings: { apiKey: '' } })
  expect(only('turn', await ask())).toMatchObject([{ ...DONE, usage: undefined }])
  expect(requests[0].headers.authorization).toBeUndefined()
})

test("an Ollama that cannot be reached brings advice with the page's origin", async () => {
  const { ask, close } = await start('ollama', callThenAnswer)
  await close()
  vi.stubGlobal('location', { origin: 'https://playground.example' })
  expect((await ask()).phase.message).toContain('OLLAMA_ORIGINS=https://playground.example ollama serve')
})

test('the simple script makes a good call on the domain tools too', async () => {
  const connections = [await connect({ server: 'monsters', token: 'demo-editor' })]
  const transcript = await (await start('custom', callThenAnswer, { connections })).ask()
  expect([transcript.phase.is, only('call', transcript)[0].isError]).toEqual(['answered', false])
})
