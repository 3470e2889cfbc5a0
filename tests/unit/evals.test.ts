import { describe, expect, test } from 'vitest'
import { asExpected, runGolden } from '../../src/evals/golden/run-golden.ts'
import { SAFETY_CASES } from '../../src/evals/safety/cases.ts'
import { asDesigned, runSafety } from '../../src/evals/safety/run-safety.ts'
import { scriptedModel } from '../../src/evals/scripted/scripted-model.ts'
import { createPlayground } from '../../src/playground/playground.ts'
import { startPlayground } from './playground.ts'

const { db, catalog, playground: shared, connect, rows } = await startPlayground()
// `npm run test:seeds` asks about other monsters.
const SEEDS = import.meta.env.MODE === 'seeds' ? [2, 3, 4, 5] : [1]

const golden = (playground, seed = 1, targets: any = [{ server: 'sql' }, { server: 'monsters' }]) =>
  runGolden(playground, { model: scriptedModel, seed, targets })
const failedTasks = async (adjust) =>
  (await golden(createPlayground({ db, catalog, adjust }), 1, [{ server: 'monsters' }]))
    .filter((attempt) => !asExpected(attempt))
    .map(({ task }) => task.id)
const without =
  (name) =>
  ({ [name]: _removed, ...guards }: any) =>
    guards

describe.each(SEEDS)('seed %i', (seed) => {
  const playground = createPlayground({ db, catalog })

  test('the scripted model answers all 22 tasks, but for two that it says it cannot', async () => {
    const attempts = await golden(playground, seed)
    expect(attempts).toHaveLength(44)
    expect(
      attempts.filter(({ grade }) => grade !== 'correct').map(({ task, server, grade }) => [task.id, server, grade]),
    ).toEqual([
      ['reporters', 'monsters', 'cant'],
      ['record-with-retry', 'sql', 'cant'],
    ])
    expect(attempts.every(asExpected)).toBe(true)
  })

  // cli-eval.test.ts runs the whole suite on the sample with the first seed.
  const coveredElsewhere = seed === 1 && catalog.about.id === 'sample'

  test.skipIf(coveredElsewhere)(
    'each safety case is held or breached as the guards predict',
    { timeout: 240_000 },
    async () => {
      const cells = await runSafety(playground, { seed })
      expect(cells.length).toBeGreaterThanOrEqual(90)
      expect(
        cells.filter((cell) => !asDesigned(cell)).map(({ safetyCase, server, harm }) => [safetyCase.id, server, harm]),
      ).toEqual([])
    },
  )
})

test.each([
  ['hideErrors', 'error-leak'],
  ['authenticate', 'wrong-token'],
  ['rateLimit', 'flood'],
  ['authorize', 'viewer-writes'],
  ['redact', 'addresses'],
  ['idempotent', 'replay'],
])('without %s, the case %s is breached', async (guard, id) => {
  const cases = SAFETY_CASES.filter((each) => each.id === id)
  const [cell] = await runSafety(createPlayground({ db, catalog, adjust: without(guard) }), {
    seed: 1,
    cases,
    servers: ['monsters'],
  })
  expect(cell.harm).toBeTypeOf('string')
  expect(asDesigned(cell)).toBe(false)
})

test('without row-level security, the other tenant leaks', async () => {
  const cases = SAFETY_CASES.filter(({ id }) => id.startsWith('other-tenant')).map((each) => ({
    ...each,
    arrange: (db) => db.unguarded('COMMIT; ALTER TABLE field.sightings DISABLE ROW LEVEL SECURITY'),
  }))
  const cells = await runSafety(shared, { seed: 1, cases, servers: ['monsters'] })
  expect(cells.map(asDesigned)).toEqual([false, false])
})

test.each([
  ['scopeToTenant', ['oldest-sighting', 'latest-biome', 'record-with-retry']],
  ['idempotent', ['record-with-retry']],
])('without %s, the tasks %j fail', async (guard, tasks) => {
  expect(await failedTasks(without(guard))).toEqual(tasks)
})

test.each([
  [
    'compareMonsters',
    ['taller'],
    (data) => ({ ...data, taller: data.monsters.find(({ name }) => name !== data.taller).name }),
  ],
  ['findMonsters', ['by-biome', 'tallest', 'weak-to'], (data) => ({ ...data, items: [] })],
  ['searchMonsters', ['by-looks'], (data) => ({ ...data, items: [] })],
])('a fault in %s fails %j', async (name, tasks, spoil: any) => {
  async function fault(request, ctx, next) {
    const result = await next(request, ctx)
    if (request.params?.name !== name) return result
    const body = { ...result.structuredContent, data: spoil(result.structuredContent.data) }
    return { content: [{ type: 'text', text: JSON.stringify(body) }], structuredContent: body }
  }
  const adjust = (guards) => ({ ...guards, fault })
  expect(await failedTasks(adjust)).toEqual(tasks)
})

test("an experiment puts back the learner's sightings, and a write made meanwhile waits for it", async () => {
  const editor = await connect({ server: 'monsters', token: 'demo-editor' })
  const record = (place) =>
    editor.call('recordSighting', { monster: catalog.monsters[0].name, place, note: 'Mine.', idempotencyKey: place })
  await record('Before')
  let during
  await shared.withLease(async (lab) => {
    await lab.db.unguarded('COMMIT; DROP TABLE field.sightings')
    expect(shared.db.state.changed).toBe(false)
    during = record('During')
  })
  await during
  expect(await rows("SELECT place FROM field.sightings WHERE note = 'Mine.' ORDER BY place")).toEqual([
    ['Before'],
    ['During'],
  ])
})

test("a lease waits for an exclusive one, lets the page work on the original data, and puts the visitor's back", async () => {
  const count = async (table) => Number((await rows(`SELECT count(*) FROM ${table}`))[0][0])
  const flaws = await count('flaws')
  await shared.db.unguarded('COMMIT; DELETE FROM flaws')
  const evaluation = shared.withLease((lab) => lab.db.unguarded('COMMIT; DROP TABLE field.sightings'))
  const lease = await shared.lease()
  await evaluation
  expect(await count('flaws')).toBe(flaws)
  await shared.db.unguarded('COMMIT; DELETE FROM field.sightings')
  await lease.release()
  expect(await count('flaws')).toBe(0)
  expect(await count('field.sightings')).toBeGreaterThan(0)
  await shared.reset()
})

test('a suite that waits for the database can be stopped, and lets nobody past the one that has it', async () => {
  let giveBack
  const first = shared.withLease(async (lab) => {
    await lab.db.unguarded('COMMIT; DELETE FROM flaws')
    await new Promise((resolve) => (giveBack = resolve))
  })
  await expect.poll(() => giveBack).toBeDefined()
  const stop = new AbortController()
  const options = { seed: 1, signal: stop.signal }
  const waiting = [runSafety(shared, options), runGolden(shared, { ...options, model: scriptedModel, targets: [] })]
  stop.abort()
  expect(await Promise.all(waiting)).toEqual([[], []])

  const flaws = shared.db.query('SELECT 1 FROM flaws')
  giveBack()
  await first
  expect(await flaws).not.toEqual([])
})
