import { expect, onTestFinished, test, vi } from 'vitest'
import { fillQuestion, QUESTIONS } from '../../src/evals/golden/questions.ts'
import { setOf } from '../../src/evals/golden/subjects.ts'
import { comparisonAsBeat } from '../../src/features/compare/beat.ts'
import { compareAddress } from '../../src/features/compare/link.ts'
import { setMyServer } from '../../src/features/connections/store.ts'
import { weatherIn } from '../../src/servers/weather/server.ts'
import { queueCall, sendAnswer, sendCalls } from '../../src/features/compare/manual-model.ts'
import { loadTasks, setQuestion, useQuestion } from '../../src/features/compare/question.ts'
import { editCode, run as runCode, useBuild } from '../../src/features/build/store.ts'
import {
  decide,
  run,
  sendFollowUp,
  setFollowUp,
  setTargets,
  stop,
  useCompare,
} from '../../src/features/compare/store.ts'
import { resetDatabase, useDataVersion } from '../../src/features/database/store.ts'
import { playground } from '../../src/features/engines.ts'
import { chooseModel, saveLive } from '../../src/features/models/store.ts'
import { KEY, startProvider } from '../mocks/provider.ts'
import { startApp } from './app.ts'
import { serverWith } from './learner.ts'

await startApp()
await loadTasks()
const { choices } = useQuestion.getState()
const [monster] = choices.monster
const lanes = () => useCompare.getState().run.lanes
const grades = () => lanes().map(({ verdict }) => verdict?.grade)
const ask = (question) => (setQuestion(question), run())
const phaseOf = (lane, is, steps): Promise<any> =>
  vi.waitUntil(
    () => {
      const { transcript } = lanes()[lane]
      return transcript.phase.is === is && transcript.steps.length === steps && transcript.phase
    },
    { timeout: 20_000 },
  )

test.each([
  'Which monsters are weak against nothing known?',
  `Which monsters are in the category ${choices.category[0]} and are Common?`,
  `How many monsters live in the habitat ${choices.habitat[0]} or ${choices.habitat[1]}?`,
  `What is the ${monster} weak against?`,
  'What is the id of the oldest sighting of our tenant, south?',
  `Record a sighting of ${monster} at the ski lift. How many sightings of it does our tenant, south, then have?`,
  'Write a poem.',
])('the script does not attempt %j', async (question) => {
  await ask(question)
  expect(useCompare.getState()).toMatchObject({ declined: question, status: 'idle' })
  expect(useCompare.getState().run).toBeUndefined()
})

// `npm run test:seeds` tries more subjects.
const PICKS = import.meta.env.MODE === 'seeds' ? [1, 2, 3, 5, 8, 13, 21] : [4]

test.each(Object.keys(QUESTIONS).filter((kind) => kind !== 'record' && kind !== 'homeWeather'))(
  'the script is right about %s for subjects chosen from the data, in any letter case',
  async (kind: any) => {
    for (const pick of PICKS) {
      const subjects = Object.fromEntries(
        [...QUESTIONS[kind].matchAll(/\{(\w+)\}/g)].map(([, placeholder], at) => {
          const values = choices[setOf(kind, placeholder)]
          return [placeholder, values[(pick * 7 + at) % values.length]]
        }),
      )
      const question = fillQuestion({ kind, subjects })
      await ask(` ${question.toUpperCase()} `)
      expect([question, ...grades()]).toEqual([question, 'correct', kind === 'reporters' ? 'cant' : 'correct'])
    }
  },
)

test('a common word is answered with every monster, not with the first page', async () => {
  const [{ word, count }] = await playground.db.query<any>(
    `SELECT word, count(*)::int FROM monsters, unnest($1::text[]) word
     WHERE word = ANY (regexp_split_to_array(lower(appearance), '\\W+')) GROUP BY word ORDER BY 2 DESC, 1 LIMIT 1`,
    [choices.word],
  )
  await ask(`Which monster's appearance is described with the word ${word}?`)
  expect(grades()).toEqual(['correct', 'correct'])
  expect((lanes()[1].transcript.phase as any).answer.names).toHaveLength(count)
})

const ACROSS = fillQuestion({ kind: 'homeWeather', subjects: { name: monster } })
const callsOf = (lane) => lanes()[lane].transcript.steps.flatMap((step: any) => step.sent ?? [])
const usualLanesAfterwards = () => onTestFinished(() => setTargets(['sql', 'monsters']))

test('a question across two servers is answered from both, and by neither alone', async () => {
  usualLanesAfterwards()
  setTargets(['monsters', 'weather'])
  await ask(ACROSS)
  expect(grades()).toEqual(['cant', 'cant'])

  setTargets([
    ['weather', 'sql'],
    ['monsters', 'weather'],
  ])
  await ask(ACROSS)
  expect(grades()).toEqual(['correct', 'correct'])
  const [{ biome }] = await playground.db.query<any>('SELECT biome FROM monsters WHERE name = $1', [monster])
  expect(callsOf(1)).toMatchObject([{ server: 'monsters' }, { server: 'weather', request: { args: { city: biome } } }])
  expect(lanes()[1].transcript.phase).toMatchObject({ answer: { number: weatherIn(biome).celsius } })
})

test('the script does as well through the gateway, and can ask its weather too', async () => {
  usualLanesAfterwards()
  setTargets(['monsters', 'gateway'])
  const { tasks } = useQuestion.getState().drawn as any
  for (const { question } of tasks.filter(({ id, countRows }) => !countRows && id !== 'two-servers')) {
    await ask(question)
    expect([question, grades()[1]]).toEqual([question, grades()[0]])
  }
  await ask(ACROSS)
  expect(callsOf(1).map(({ request }) => request.name)).toEqual(['monsters_getMonsterByName', 'weather_getWeather'])
  expect(grades()).toEqual(['cant', 'correct'])
})

test('a comparison joins a demo only if its lanes are the two that the demo will play', () => {
  usualLanesAfterwards()
  setQuestion()
  setTargets(['monsters', 'monsters'])
  expect(comparisonAsBeat).toThrow('Generic SQL with Domain tools')
  setTargets(['monsters', 'sql'])
  expect(comparisonAsBeat()).toMatchObject({ is: 'comparison' })
})

test('a lane goes on without a server that fails to connect, and fails if it has no other', async () => {
  usualLanesAfterwards()
  setMyServer(() => Promise.reject(new Error('It did not start.')))
  setTargets(['mine', ['mine', 'monsters', 'weather']])
  await ask(ACROSS)
  expect(lanes()).toMatchObject([
    { transcript: { phase: { is: 'failed', message: 'It did not start.' } } },
    { unreachable: [{ server: 'mine', message: 'It did not start.' }], verdict: { grade: 'correct' } },
  ])
})

test('the made-up servers give the model 100 more tools, each under a name of its own', async () => {
  usualLanesAfterwards()
  setTargets(['monsters', ['monsters', 'wiki', 'helpdesk']])
  await ask(fillQuestion({ kind: 'biome', subjects: { name: monster } }))
  expect(grades()).toEqual(['correct', 'correct'])
  const [few, many] = lanes().map(
    ({ transcript }: any) => new Set(transcript.steps[1].seen.tools.map(({ name }) => name)),
  )
  expect(many.size - few.size).toBe(100)
  expect([...many]).toEqual(expect.arrayContaining(['wiki_getUser', 'helpdesk_getUser', 'getPage']))
})

test('a link names the lanes unless they are the usual ones, and never the unsafe server', () => {
  usualLanesAfterwards()
  compareAddress.read({ q: 'Why?' })
  expect(compareAddress.write()).toEqual({ q: 'Why?' })
  compareAddress.read({ second: ' Monsters, weather,weather' })
  expect(compareAddress.write()).toEqual({ q: 'Why?', first: 'sql', second: 'monsters,weather' })
  expect(() => compareAddress.read({ first: 'sql-naive' })).toThrow('must be monsters or')
  setTargets([['sql-naive', 'weather'], 'monsters'])
  expect(compareAddress.write()).toEqual({ q: 'Why?' })
})

test("a lane gets no credit for the other lane's write, and a decision counts for one call", async () => {
  chooseModel('you')
  const running = ask(fillQuestion({ kind: 'record', subjects: { name: monster, place: 'the ski lift' } }))
  await vi.waitUntil(() => useCompare.getState().run?.model.kind === 'you')
  await Promise.all([phaseOf(0, 'thinking', 1), phaseOf(1, 'thinking', 1)])
  for (const idempotencyKey of ['first', 'second'])
    queueCall(1, 'recordSighting', { monster, place: 'Here', note: 'Seen.', idempotencyKey })
  sendCalls(1)
  const first = await phaseOf(1, 'approving', 2)
  decide(1, first.call, true)
  const second = await phaseOf(1, 'approving', 3)
  decide(1, first.call, true)
  decide(1, second.call, false)
  await phaseOf(1, 'thinking', 4)

  const sql = `SELECT count(*) FROM field.sightings JOIN monsters USING (monster_id) WHERE tenant = 'north' AND name = '${monster}'`
  queueCall(0, 'query', { sql })
  sendCalls(0)
  await phaseOf(0, 'thinking', 3)
  const number = Number((await playground.db.readOnly(sql)).rows[0][0])
  for (const lane of [0, 1]) sendAnswer(lane, { is: 'number', number })
  await running
  expect(lanes().map(({ verdict }) => verdict)).toMatchObject([
    { grade: 'wrong', rowsAdded: 0 },
    { grade: 'correct', rowsAdded: 1 },
  ])

  // The run's own write does not outdate it, but anybody else's does.
  expect(useCompare.getState().run.versions.data).toBe(useDataVersion.getState())
  const explore = await playground.connect({ server: 'monsters', token: 'demo-editor' })
  const args = { monster, place: 'There', note: 'Seen.', idempotencyKey: 'third' }
  await explore.request({ kind: 'tool', name: 'recordSighting', args })
  await explore.close()
  expect(useCompare.getState().run.versions.data).not.toBe(useDataVersion.getState())
})

test('after Scripted is chosen, a follow-up does not reach the provider', async () => {
  const { baseUrl, requests, close } = await startProvider('custom')
  onTestFinished(close)
  saveLive({ provider: 'custom', baseUrl, model: 'mock' }, KEY)
  await ask('How many?')
  expect(requests).toHaveLength(4)
  chooseModel('scripted')
  setFollowUp('Sure?')
  await sendFollowUp()
  expect(requests).toHaveLength(4)
})

test('each naive write and each reset outdates a run', async () => {
  const versions = [useCompare.getState().run.versions.data]
  expect(useDataVersion.getState()).toBe(versions[0])
  for (const table of ['flaws', 'hindrances']) {
    await playground.db.unguarded(`COMMIT; DELETE FROM ${table}`)
    versions.push(useDataVersion.getState())
  }
  await resetDatabase()
  expect(new Set([...versions, useDataVersion.getState()]).size).toBe(4)
})

test('a lane on My server that was stopped in mid-call starts it again for a follow-up', async () => {
  const { baseUrl, close } = await startProvider('custom')
  onTestFinished(close)
  vi.stubGlobal('hangs', true)
  editCode(serverWith("() => (hangs ? new Promise(() => {}) : { content: [{ type: 'text', text: 'here' }] })"))
  await runCode()
  setTargets(['mine'])
  saveLive({ provider: 'custom', baseUrl, model: 'mock' }, KEY)
  const running = ask('Anyone?')
  await vi.waitUntil(() => useCompare.getState().run)
  await phaseOf(0, 'calling', 2)
  stop()
  await running
  await vi.waitUntil(() => useBuild.getState().stopped, { timeout: 20_000 })

  vi.stubGlobal('hangs', false)
  setFollowUp('And now?')
  await sendFollowUp()
  expect(lanes()[0].transcript.phase).toMatchObject({ is: 'answered', text: 'The tool said: here' })
  setTargets([])
})
