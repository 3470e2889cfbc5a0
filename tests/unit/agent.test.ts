import { expect, test, vi } from 'vitest'
import { loadTokenizer, score } from '../../src/evals/score.ts'
import { scriptedModel } from '../../src/evals/scripted/scripted-model.ts'
import { createAgent } from '../../src/host/agent/agent.ts'
import { startPlayground } from './playground.ts'

const { connect, catalog, playground, rows } = await startPlayground()
const [{ name, biome }] = catalog.monsters
const question = `In which biome does ${name} live?`

/** A model that makes these calls on its first turn, and then stops. */
const calling = (...calls) => ({
  kind: 'scripted',
  label: 'Test',
  turn: async ({ messages }) => ({
    text: '',
    calls: messages.length > 1 ? [] : calls.map(([name, args], id) => ({ id: `c${id}`, name, args })),
  }),
})
async function start(servers, options = {}, from = playground) {
  const connections = await Promise.all(servers.map((server) => connect({ server, token: 'demo-editor' }, {}, from)))
  return createAgent({
    connections,
    wire: playground.wire,
    model: scriptedModel,
    approve: async () => true,
    trusted: () => true,
    ...options,
  })
}
const callsIn = ({ steps }) => steps.filter((step) => step.is === 'call')

test('each call links to its frames, and each turn is shown all that came before', async () => {
  const transcript = await (await start(['sql'])).ask(` in which BIOME does ${name.toLowerCase()}  live`)
  expect(transcript.phase).toMatchObject({ is: 'answered', answer: { is: 'names', names: [biome] } })
  expect(callsIn(transcript).map(({ sent }) => playground.wire.get(sent.exchanges[0]).method)).toEqual([
    'resources/read',
    'tools/call',
  ])
  const turns = transcript.steps.filter((step) => step.is === 'turn')
  expect(turns.map(({ seen }) => seen.messages.length)).toEqual([1, 3, 5])
  expect(JSON.stringify([turns[0].seen.system, turns[0].seen.tools])).not.toContain('biome')

  const count = await loadTokenizer()
  const definitions = count(turns[0].seen.system + JSON.stringify(turns[0].seen.tools))
  expect(score(transcript, count).tokens.count).toBeGreaterThan(3 * definitions)
})

test('the scripted model follows a renamed column on SQL, and gives up on the broken domain tool', () =>
  playground.withLease(async (lab) => {
    await lab.db.unguarded('COMMIT; ALTER TABLE monsters RENAME biome TO native_biome')
    const answerOn = async (server) =>
      ((await (await start([server], {}, lab.deploy() as any)).ask(question)).phase as any).answer
    expect(await answerOn('sql')).toEqual({ is: 'names', names: [biome] })
    expect(await answerOn('monsters')).toEqual({ is: 'cant' })
  }))

test('the scripted model says that it cannot take a free-form question', async () => {
  const transcript = await (await start(['monsters'])).ask('Write a poem.')
  expect(transcript.phase).toMatchObject({ text: expect.stringMatching(/yourself.*live model/) })
  expect(callsIn(transcript)).toEqual([])
})

test('a write that the user refuses never reaches the server', async () => {
  const approve = vi.fn(async () => false)
  const write = ['recordSighting', { monster: name, place: 'Refused', note: 'No.', idempotencyKey: 'k' }]
  const transcript = await (
    await start(['monsters'], { approve, model: calling(['getMonsterByName', { name }], write) })
  ).ask('Go')
  expect(approve).toHaveBeenCalledOnce()
  expect(callsIn(transcript).map(({ isError, sent }) => [isError, !!sent])).toEqual([
    [false, true],
    [true, false],
  ])
  expect(await rows("SELECT 1 FROM field.sightings WHERE place = 'Refused'")).toEqual([])
})

test('tools of the same name on two servers are told apart, and bad calls are answered too', async () => {
  const model = calling(
    ['sql_query', { sql: 'SELECT 1' }],
    ['sql-naive_query', { sql: 'SELECT 2' }],
    ['query', {}],
    ['sql_query', '{oops'],
  )
  const calls = callsIn(await (await start(['sql', 'sql-naive'], { model })).ask('Go'))
  expect(calls.map(({ sent, text }) => sent?.server ?? text)).toEqual([
    'sql',
    'sql-naive',
    'There is no tool called query.',
    expect.stringContaining('not a JSON object'),
  ])
})

test('a model that gets a resource wrong is told how to get it right', async () => {
  const model = calling(
    ['read_resource', {}],
    ['read_resource', { uri: 'postgres://playground/ragmonsters/owls/schema' }],
    ['read_resource', { uri: 'postgresql://playground/ragmonsters/flaws/schema' }],
  )
  const calls = callsIn(await (await start(['sql'], { model })).ask('Go'))
  expect(calls.map(({ sent, text }) => [!!sent, text])).toEqual([
    [false, expect.stringContaining('needs "uri"')],
    [true, expect.stringContaining('postgres://playground/schema describes every table')],
    [true, expect.stringContaining('flaw_name')],
  ])
})

test('a legal tool name is kept, and a rewritten one is shown by its real name', async () => {
  const connection = await connect({ server: 'sql' })
  const tools = ['owls.find', 'owls_find', 'final_answer'].map((name) => ({
    name,
    inputSchema: { type: 'object' },
    annotations: { openWorldHint: false },
  }))
  const list = async () => ({ ...(await connection.list()), tools })
  const model = calling(['owls_find', {}], ['owls_find_2', {}], ['final_answer_2', {}])
  const calls = callsIn(await (await start([], { model, connections: [{ ...connection, list }] })).ask('Go'))
  expect(calls.map(({ sent }) => sent.request.name)).toEqual(['owls_find', 'owls.find', 'final_answer'])
  expect(calls.map(({ call }) => call.realName ?? call.name)).toEqual(['owls_find', 'owls.find', 'final_answer'])
})

test('a model is told why an answer was not taken, and is reminded once to give a value', async () => {
  const answer = (answer) => ({ id: 'a', name: 'final_answer', args: { answer } })
  const turns = [
    { text: '', calls: [{ id: 'q', name: 'query', args: { sql: 'SELECT 3' } }, answer('none')] },
    { text: 'It is 3 m tall. ANSWER: 3', calls: [] },
    { text: '', calls: [answer('3 metres (300 cm)')] },
    { text: '', calls: [answer('3')] },
  ]
  const agent = await start(['sql'], { model: { turn: async () => turns.shift() ?? { text: 'Three.', calls: [] } } })
  const transcript = await agent.ask('How tall?', { needsValue: true })
  expect(transcript.phase).toMatchObject({ answer: { is: 'number', number: 3 } })
  expect(
    callsIn(transcript)
      .slice(1)
      .map(({ text }) => text),
  ).toEqual([expect.stringContaining('of its own'), expect.stringContaining('no unit')])
  const again = await agent.ask('And now?', { needsValue: true })
  expect(again.steps.slice(-4).map(({ is }) => is)).toEqual(['question', 'turn', 'reminder', 'turn'])
  expect(again.phase).toEqual({ is: 'answered', text: 'Three.' })
})

test('a model that never stops meets the limit', async () => {
  const model = { turn: async () => ({ text: '', calls: [{ id: 'c', name: 'getWeather', args: { city: 'Brest' } }] }) }
  const transcript = await (await start(['weather'], { model, turnLimit: 3 })).ask('Go')
  expect(transcript.phase).toEqual({ is: 'limit', turns: 3 })
  expect(callsIn(transcript)).toHaveLength(3)
})

test('a paused run goes one step at a time, and a stopped one can be followed up', async () => {
  let latest
  const agent = await start(['monsters'], { paused: true, onChange: (transcript) => (latest = transcript) })
  const pausedAfter = (steps) =>
    vi.waitFor(() => expect([latest.phase.is, latest.steps.length]).toEqual(['paused', steps]))
  const run = agent.ask(question)
  await pausedAfter(1)
  agent.step()
  await pausedAfter(2)
  agent.stop()
  expect((await run).phase.is).toBe('stopped')
  expect(callsIn(latest)).toMatchObject([{ isError: true, text: expect.stringContaining('stopped') }])

  agent.resume()
  expect((await agent.ask(question)).phase).toMatchObject({ answer: { names: [biome] } })
})
