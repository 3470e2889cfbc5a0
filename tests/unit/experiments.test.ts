import { expect, test } from 'vitest'
import { measureEase } from '../../src/evals/experiments/ease.ts'
import { measureEfficiency } from '../../src/evals/experiments/efficiency.ts'
import { measureFlexibility } from '../../src/evals/experiments/flexibility.ts'
import { measureSecurity } from '../../src/evals/experiments/security.ts'
import { linesOfCode, measureSetup } from '../../src/evals/experiments/setup.ts'
import { judge } from '../../src/evals/experiments/verdict.ts'
import { runGolden, TARGETS } from '../../src/evals/golden/run-golden.ts'
import { SAFETY_CASES } from '../../src/evals/safety/cases.ts'
import { runSafety } from '../../src/evals/safety/run-safety.ts'
import { loadTokenizer } from '../../src/evals/score.ts'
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
  expect(valuesOf(result)['tools/list'].monsters).toBe(Buffer.byteLength(exchanges[0].response.text))
  expect(judge(result.measures, 'sql').claim).toBe('held')
})

test('efficiency is split, and its two kinds of task add up to the whole', () => {
  const { measures, breakdown } = measureEfficiency(attempts, count)
  expect(judge(measures, 'monsters')).toMatchObject({
    winner: 'split',
    wins: { sql: expect.arrayContaining(['Bytes', 'Tokens (est.)']), monsters: ['Model turns'] },
  })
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
  // The domain server refuses a misspelt name, where a query succeeds with no rows.
  expect(only('misspelt')['Calls to prepare (mean)']).toEqual({ sql: 1, monsters: 1 })
})

test('after the rename, the generic server is asked for the new column and the domain server breaks', async () => {
  const result: any = await measureFlexibility(playground, { seed: 1 })
  const values = valuesOf(result)
  expect(values['Correct before rename']).toEqual({ sql: 16, monsters: 16 })
  expect(values['Correct after rename'].sql).toBe(16)
  expect(values['Correct after rename'].monsters).toBeLessThan(16)
  expect(values['Correct with no tool']).toEqual({ sql: 3, monsters: 2 })
  expect(JSON.stringify(result.evidence.groups[0].attempts[0].exchanges)).toContain('SELECT native_biome')
})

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
  expect(valuesOf(result)['Correct before rename']).toEqual({ sql: 16, monsters: 16 })
  expect(await mine()).toEqual([['30', '0', '1']])

  const stop = new AbortController()
  const onProgress = (done, total) => done === total - 2 && stop.abort()
  await expect(measureFlexibility(playground, { seed: 1, signal: stop.signal, onProgress })).rejects.toThrow(/abort/)
  expect(await mine()).toEqual([['30', '0', '1']])
})
