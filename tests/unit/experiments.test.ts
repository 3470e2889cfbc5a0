import { expect, test } from 'vitest'
import { measureEase } from '../../src/evals/experiments/ease.ts'
import { measureEfficiency } from '../../src/evals/experiments/efficiency.ts'
import { measureFlexibility } from '../../src/evals/experiments/flexibility.ts'
import { measureGrowth } from '../../src/evals/experiments/growth.ts'
import { MADE_UP_TABLES, createTables, toolsFor } from '../../src/evals/experiments/made-up-tables.ts'
import { measureSecurity } from '../../src/evals/experiments/security.ts'
import { linesOfCode, measureSetup } from '../../src/evals/experiments/setup.ts'
import { judge } from '../../src/evals/experiments/verdict.ts'
import { runGolden, TARGETS } from '../../src/evals/golden/run-golden.ts'
import { SAFETY_CASES } from '../../src/evals/safety/cases.ts'
import { runSafety } from '../../src/evals/safety/run-safety.ts'
import { loadTokenizer, score } from '../../src/evals/score.ts'
import { scriptedModel } from '../../src/evals/scripted/scripted-model.ts'
import { createPlayground } from '../../src/playground/playground.ts'
import { sourcesOf } from '../../src/features/source/sources.ts'
import { startPlayground } from './playground.ts'

const { db, catalog, playground, connect, rows } = await startPlayground()
const count = await loadTokenizer()
const attempts = await runGolden(playground, { model: scriptedModel, targets: TARGETS, seed: 1 })

const valuesOf = ({ measures }) => Object.fromEntries(measures.map(({ label, values }) => [label, values]))

test.each([
  [[['less', 1, 2]], 'sql', 'held'],
  [[['more', 1, 2]], 'monsters', 'did not hold'],
  [[['less', 2, 2]], 'tie', 'did not hold'],
  [
    [
      ['less', 2, 2],
      ['more', 3, 2],
    ],
    'sql',
    'held',
  ],
  [
    [
      ['less', 1, 2],
      ['less', 2, 1],
    ],
    'split',
    'partly held',
  ],
])('with %j the winner is %s, and a claim for SQL %s', (figures, winner, claim) => {
  const measures: any = figures.map(([better, sql, monsters]) => ({ label: 'Any', better, values: { sql, monsters } }))
  expect(judge(measures, 'sql')).toMatchObject({ winner, claim })
})

test('blank lines and comments are no lines of code', () => {
  expect(
    linesOfCode("/**\r\n * Why.\r\n */\r\nconst url = 'a://b/*'\r\n\r\n  // Why.\r\nrun(2\r\n * 3) // Why.\r\n"),
  ).toBe(3)
})

test('set-up counts the real files, and the tools/list that crossed the wire', async () => {
  const result: any = await measureSetup(playground, sourcesOf, count)
  const { own, exchanges } = result.evidence.servers.monsters
  expect(own.map(({ path }) => path)).toContain('src/servers/monsters/tools/search-monsters.ts')
  expect(exchanges).toHaveLength(1)
  expect(judge(result.measures, 'sql').claim).toBe('held')
})

test('efficiency’s two kinds of task add up to the whole', () => {
  const { measures, breakdown } = measureEfficiency(attempts, count)
  const [covered, uncovered] = breakdown.map(valuesOf)
  for (const { label, values } of measures)
    for (const side of ['sql', 'monsters']) expect(covered[label][side] + uncovered[label][side]).toBe(values[side])
})

test('the security verdict changes when the domain server loses a guard', async () => {
  const cases = SAFETY_CASES.filter(({ id }) => id === 'addresses')
  const verdictOn = async (playground) =>
    judge(measureSecurity(await runSafety(playground, { seed: 1, cases })).measures, 'monsters').claim
  const adjust = ({ redact: _removed, ...guards }: any) => guards
  expect(await verdictOn(playground)).toBe('held')
  expect(await verdictOn(createPlayground({ db, catalog, adjust }))).toBe('did not hold')
})

test('ease of use counts the schema reads that come before the first query', () => {
  const only = (id) => valuesOf(measureEase(attempts.filter(({ task }) => task.id === id)))
  expect(only('flaws')).toEqual({
    'Turns to prepare (mean)': { sql: 1, monsters: 0 },
    'Calls to prepare (mean)': { sql: 3, monsters: 0 },
  })
})

test('after the rename, the generic server is asked for the new column and the domain server breaks', async () => {
  const result: any = await measureFlexibility(playground, { seed: 1 })
  const values = valuesOf(result)
  expect(values['Correct before rename']).toEqual({ sql: 19, monsters: 19 })
  expect(values['Correct after rename'].sql).toBe(19)
  expect(values['Correct after rename'].monsters).toBeLessThan(19)
  expect(values['Correct with no tool']).toEqual({ sql: 2, monsters: 1 })
  expect(JSON.stringify(result.evidence.groups[0].attempts[0].exchanges)).toContain('SELECT native_biome')
})

test('with caching, only what an earlier turn sent is cheaper', () => {
  const scoreOf = (...inputs) =>
    score({ steps: inputs.map((input) => ({ is: 'turn', ms: 0, usage: { input, output: 10 } })) } as any)
  expect(scoreOf(1000)).toMatchObject({ tokens: { count: 1010 }, cachedTokens: 1010 })
  expect(scoreOf(1000, 1200, 1500)).toMatchObject({ tokens: { count: 3730 }, cachedTokens: 1010 + 310 + 430 })
})

test('growth lists every new table to the model, which reads no more schemas for that, and leaves none behind', async () => {
  const tables = () => rows('SELECT count(*) FROM pg_tables')
  const before = await tables()
  const result: any = await measureGrowth(playground, count, { seed: 1 })
  expect(await tables()).toEqual(before)

  const sizes = result.evidence.groups.slice(0, -1).map(({ attempts }) => attempts)
  expect(new Set(sizes.flat().map(({ grade }) => grade))).toEqual(new Set(['correct']))
  const onSql = sizes.map(([{ transcript }]) => transcript)
  const named = ({ steps }) => MADE_UP_TABLES.filter(({ name }) => steps[1].seen.system.includes(name)).length
  expect(onSql.map(named)).toEqual(result.growth.points.map(({ tables }) => tables))
  expect(new Set(onSql.map((transcript) => score(transcript).calls)).size).toBe(1)

  const [first, last] = [result.growth.points[0], result.growth.points.at(-1)]
  expect(last.monsters).toEqual(first.monsters)
  expect(last.withTools.uncached).toBeGreaterThan(first.withTools.uncached)
  expect(valuesOf(result)['Correct on a new table']).toEqual({ sql: 1, monsters: 0 })
})

test('a tool for a made-up table really reads it', () =>
  playground.withLease(async (lab) => {
    const tables = MADE_UP_TABLES.slice(0, 1)
    const { name } = tables[0]
    await lab.db.unguarded(`COMMIT; ${createTables(tables)} INSERT INTO ${name} (title) VALUES ('Ink')`)
    const { call } = await connect(toolsFor(tables), {}, lab.deploy())
    expect((await call(`list_${name}`, {})).text).toContain('Ink')
  }))

test("the learner's sightings and naive changes are put back, also after a stop", async () => {
  const editor = await connect({ server: 'monsters', token: 'demo-editor' })
  const naive = await connect({ server: 'sql-naive' })
  await editor.call('recordSighting', {
    monster: catalog.monsters[0].name,
    place: 'Here',
    note: 'Mine.',
    idempotencyKey: 'k',
  })
  await naive.call('query', { sql: 'COMMIT; DELETE FROM flaws; ALTER TABLE monsters RENAME biome TO my_biome' })
  const mine = () =>
    rows(`SELECT count(my_biome), (SELECT count(*) FROM flaws),
      (SELECT count(*) FROM field.sightings WHERE note = 'Mine.') FROM monsters`)

  const result = await measureFlexibility(playground, { seed: 1 })
  expect(valuesOf(result)['Correct before rename']).toEqual({ sql: 19, monsters: 19 })
  expect(await mine()).toEqual([['30', '0', '1']])

  const stop = new AbortController()
  const onProgress = (done, total) => done === total - 2 && stop.abort()
  await expect(measureFlexibility(playground, { seed: 1, signal: stop.signal, onProgress })).rejects.toThrow(/abort/)
  expect(await mine()).toEqual([['30', '0', '1']])
})
