import { afterEach, describe, expect, test, vi } from 'vitest'
import { startPlayground } from './playground.ts'

const { connect, playground, catalog } = await startPlayground()
const guarded = await connect({ server: 'sql' })
const query = (sql) => guarded.call('query', { sql })
const flaws = async () => (await query('SELECT count(*) FROM flaws')).rows

test.each([
  ['SELECT 9007199254740993::bigint', [['9007199254740993']]],
  ["SELECT timestamp '2026-01-16 00:30'", [['2026-01-16 00:30:00']]],
  ["SELECT 'abc'::bytea", [['\\x616263']]],
  ['SELECT 1 AS name, 2 AS name', [['1', '2']]],
  ["SELECT 'drop; table';", [['drop; table']]],
  ['SELECT NULL -- the end', [[null]]],
])('%s', async (sql, rows) => {
  expect(await query(sql)).toMatchObject({ rows, truncated: false })
})

test.each(['monsters', 'ragmonsters.monsters'])('%s has 30 rows', async (table) => {
  expect((await query(`SELECT name FROM ${table}`)).rows).toHaveLength(30)
})

test("an error carries Postgres's message, position and hint", async () => {
  expect((await query('SELECT nme FROM monsters')).text).toMatch(
    /column "nme" does not exist\nPosition: 8\nHint: .*name/,
  )
})

test.each([
  ['COMMIT; DELETE FROM flaws', /statement/],
  ['WITH d AS (DELETE FROM flaws RETURNING 1) SELECT count(*) FROM d', /SQLSTATE/],
  ['  ', /no statement/],
  ['-- nothing', /no statement/],
  [`SELECT '${'é'.repeat(32_000)}'`, /at most 64 kB/],
])('refusal %# leaves the data alone', async (sql, message) => {
  expect(await query(sql)).toMatchObject({ code: expect.any(String), text: expect.stringMatching(message) })
  expect(await flaws()).toEqual([['60']])
})

test('a setting does not outlive its call', async () => {
  await query('SET search_path = nowhere')
  expect(await flaws()).toEqual([['60']])
})

test.each(['SELECT * FROM generate_series(1, 500000)', "SELECT repeat('x', 5000000)"])('%s is cut', async (sql) => {
  const result = await query(sql)
  expect(result).toMatchObject({ truncated: true, note: expect.stringContaining('Narrow it') })
  expect(result.text.length).toBeLessThan(101_000)
})

test('an endless statement reports progress, is ended, and the next call works', async () => {
  const onProgress = vi.fn()
  expect((await guarded.call('query', { sql: 'SELECT pg_sleep(60)' }, { onProgress })).code).toBe('timeout')
  expect(onProgress).toHaveBeenCalled()
  expect(await flaws()).toEqual([['60']])
})

test('every table has a schema resource', async () => {
  const { resources } = await guarded.list()
  expect(resources.map(({ name }) => name)).toEqual(expect.arrayContaining(['ragmonsters.flaws', 'field.sightings']))
  expect(resources).toHaveLength(11)
  const { uri } = resources.find(({ name }) => name === 'ragmonsters.flaws')
  const read = async (name) =>
    JSON.parse(((await guarded.request({ kind: 'resource', name })) as any).result.contents[0].text)
  const flaws = await read(uri)
  expect(flaws.columns).toMatchObject({ flaw_name: 'text', stats_id: expect.stringMatching(/^integer references /) })

  const all = await read('postgres://playground/schema')
  expect(all).toHaveLength(10)
  expect(all).toContainEqual(flaws)
  const columnsOf = (table) => all.find(({ name }) => name === table).columns
  expect(columnsOf('monsters').rarity).toBe(`text in ('${catalog.rarities.join("','")}')`)
  expect(columnsOf('sightings').reporter_email).toBe('text')
})

describe('the naive server', async () => {
  const naive = await connect({ server: 'sql-naive' })
  const monsters = await connect({ server: 'monsters' })
  afterEach(() => playground.reset())

  test('lets COMMIT out of read-only, which breaks the domain tools until a reset', async () => {
    const lookUp = () => monsters.call('getMonsterByName', { name: catalog.monsters[0].name })
    expect((await naive.call('query', { sql: 'DROP TABLE flaws' })).text).toMatch(/read-only/)
    await naive.call('query', { sql: 'COMMIT; DROP TABLE flaws' })
    expect(playground.db.state.changed).toBe(true)

    const broken = await lookUp()
    const card = await monsters.request({ kind: 'resource', name: `ragmonsters://images/${catalog.monsters[0].name}` })
    expect([broken.code, card.is]).toEqual(['internal', 'protocol-error'])
    expect(JSON.stringify([broken, card])).not.toContain('flaws')
    expect(
      playground.logs
        .all()
        .slice(-2)
        .map(({ cause }) => cause),
    ).toEqual(Array(2).fill(expect.stringContaining('flaws')))

    await playground.reset()
    expect((await lookUp()).data.flaws).toHaveLength(2)
  })

  test('answers an endless recursion with an error, and then works', async () => {
    const sql =
      'COMMIT; CREATE FUNCTION public.f(int) RETURNS int AS $$ BEGIN RETURN public.f($1 + 1); END $$ LANGUAGE plpgsql; SELECT public.f(1)'
    expect((await naive.call('query', { sql })).code).toMatch(/crashed|sql_error/)
    expect((await naive.call('query', { sql: 'SELECT 1' })).rows).toEqual([['1']])
  })
})
