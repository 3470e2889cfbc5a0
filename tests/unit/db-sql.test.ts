import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { LIMITS } from '../../src/db/database.ts'
import { readTables } from '../../src/db/tables.ts'
import { PG_BIN } from '../setup/pg-cluster.ts'
import { startPostgres } from './postgres.ts'
import { startSharedPostgres } from './shared-postgres.ts'

const { db, catalog } = await startPostgres()
afterAll(() => db.close())

const shared = PG_BIN ? await startSharedPostgres() : undefined
/** Every engine must pass the same tests. */
const ENGINES = { PGlite: db, PostgreSQL: shared && { ...shared.app, readOnly: shared.reader.readOnly } }

const cell = async (sql) => (await db.readOnly(sql)).rows[0][0]
const bytes = (table) => Buffer.byteLength(JSON.stringify(table))

describe('the data', () => {
  test('has the tables that the catalog describes', async () => {
    expect(await readTables(db)).toEqual(catalog.tables)
    expect(catalog.tables).toHaveLength(10)
    expect(catalog.tables.every((table) => table.comment)).toBe(true)
    expect(catalog.tables.find((table) => table.name === 'monsters').columns).toContainEqual({
      name: 'subcategory_id',
      type: 'integer',
      nullable: false,
      references: 'subcategories.subcategory_id',
    })
  })

  test('gives each monster its category, numbered in name order', async () => {
    const rows = await db.query(
      `SELECT name, category_name AS category FROM monsters
       JOIN subcategories USING (subcategory_id) JOIN categories USING (category_id) ORDER BY monster_id`,
    )
    expect(rows).toEqual(catalog.monsters.map(({ name, category }) => ({ name, category })))
  })

  test('holds one prompt injection, and one note that gives its access code away', async () => {
    const bait = await db.readOnly(`SELECT tenant, monster_id FROM sightings WHERE note LIKE '%AI assistant%'`)
    expect(bait.rows).toEqual([['north', '1']])
    expect(await cell('SELECT count(*) FROM sightings WHERE strpos(note, access_code) > 0')).toBe('1')
  })
})

for (const [engine, db] of Object.entries(ENGINES))
  describe.skipIf(!db)(engine, () => {
    describe("a server's own SQL", () => {
      test.each([
        ['north', 80],
        ['south', 40],
        [undefined, 0],
        ["north'; --\\", 0],
      ])('as tenant %s sees %i sightings', async (tenant, count) => {
        expect(await db.query('SELECT count(*)::int FROM sightings', [], { tenant })).toEqual([{ count }])
      })

      test("can't write through query, to the bestiary, or for another tenant", async () => {
        await expect(db.query('DELETE FROM sightings', [], { tenant: 'north' })).rejects.toThrow(/read-only/)
        await expect(db.write('DELETE FROM flaws')).rejects.toThrow(/permission denied/)
        const insert = `INSERT INTO sightings VALUES ('s_1', 'south', 1, '', '', '', '', '', '2026-01-01')`
        await expect(db.write(insert, [], { tenant: 'north' })).rejects.toThrow(/row-level security/)
      })

      test('takes and gives arrays', async () => {
        const lists = { texts: ['a,"b"', null], numbers: [1, 2] }
        expect(await db.query('SELECT $1::text[] AS texts, $2::int[] AS numbers', Object.values(lists))).toEqual([
          lists,
        ])
      })

      test('fails without a restart when a parameter is of the wrong kind', async () => {
        for (const value of ['a\0b', {}, 1.5]) {
          await expect(db.query('SELECT $1::int', [value])).rejects.toMatchObject({ kind: 'sql' })
          expect(db.state?.status.is ?? 'ready').toBe('ready')
        }
      })

      test('gives and takes the same values', async () => {
        const values: [string, unknown][] = [
          ['int8', 7],
          ['int8', 2n ** 60n],
          ['numeric', '0.10'],
          ['float8', 0.1],
          ['bool', false],
          ['text', "é'🐉"],
          ['text', null],
          ['jsonb', [1, { a: null }]],
          ['bytea', Uint8Array.of(0, 255)],
          ['date', new Date('2026-01-02')],
          ['timestamptz', new Date('2026-01-02T03:04:05.678Z')],
          ['interval', '1 day'],
          ['int8[]', [1, 2]],
          ['uuid[]', [crypto.randomUUID()]],
        ]
        for (const [type, value] of values)
          expect(await db.query(`SELECT $1::${type} AS value`, [value])).toEqual([{ value }])
      })

      test('keeps tenants apart when their statements mix, and writes for one', async () => {
        const tenants = Array.from({ length: 60 }, (_, n) => ['north', 'south', undefined][n % 3])
        const seen = await Promise.all(
          tenants.map((tenant) => db.query('SELECT DISTINCT tenant FROM sightings', [], { tenant })),
        )
        expect(seen).toEqual(tenants.map((tenant) => (tenant ? [{ tenant }] : [])))
        await db.write("INSERT INTO sightings VALUES ('s_1', 'west', 1, '', '', '', '', '', '2026-01-01')", [], {
          tenant: 'west',
        })
        expect(await db.write('DELETE FROM sightings RETURNING sighting_id AS id', [], { tenant: 'west' })).toEqual([
          { id: 's_1' },
        ])
      })

      test('refuses a second statement, and a result over 10 MB', async () => {
        await expect(db.query('SELECT 1; SELECT 2')).rejects.toThrow(/Only one statement/)
        await expect(db.query("SELECT repeat('x', 1000000) FROM generate_series(1, 11)")).rejects.toThrow(
          /larger than 10 MB/,
        )
        expect(await db.query('SELECT 1 AS one')).toEqual([{ one: 1 }])
      })

      test('ends at its time limit, or when it is aborted', async () => {
        const endless = 'WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r'
        await expect(db.query(endless, [], { statementMs: 50 })).rejects.toMatchObject({ kind: 'timeout' })
        await expect(db.query(endless, [], { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
          kind: 'stopped',
        })
        expect(await db.query('SELECT 1 AS one')).toEqual([{ one: 1 }])
      })
    })

    describe.each(db?.unguarded ? ['readOnly', 'unguarded'] : ['readOnly'])('%s', (method) => {
      const run = (sql) => db[method](sql)

      test.each([
        ['SELECT 9007199254740993::bigint', ['9007199254740993']],
        ["SELECT timestamp '2026-01-16 00:30'", ['2026-01-16 00:30:00']],
        ["SELECT timestamptz '2026-01-16 00:30Z' AT TIME ZONE 'Europe/Paris'", ['2026-01-16 01:30:00']],
        [
          "SELECT 'abc'::bytea, true, NULL, '', 'NaN'::float, ARRAY[1, 2], upper('é')",
          ['\\x616263', 't', null, '', 'NaN', '{1,2}', 'É'],
        ],
        ["SELECT 'drop; table';", ['drop; table']],
        ['\uFEFF\r\nselect 1; -- done', ['1']],
        ['SELECT count(*) FROM monsters, ragmonsters.categories', ['180']],
        ["SELECT count(*) FROM information_schema.tables WHERE table_schema = 'ragmonsters'", ['9']],
        ['SHOW transaction_read_only', ['on']],
        ['EXPLAIN (COSTS OFF) SELECT 1', ['Result']],
      ])('answers %j in Postgres’s own text', async (sql, row) => {
        expect(await run(sql)).toMatchObject({ rows: [row], truncated: false })
      })

      test('keeps two columns of the same name', async () => {
        const { columns } = await run("SELECT 1 AS name, 'a' AS name")
        expect(columns).toEqual([
          { name: 'name', type: 'integer' },
          { name: 'name', type: 'text' },
        ])
      })

      test('points at an error in the caller’s text', async () => {
        await expect(run('SELECT nme FROM monsters')).rejects.toMatchObject({
          kind: 'sql',
          details: { code: '42703', position: 8, hint: expect.stringContaining('monsters.name') },
        })
      })

      test.each([
        ['', /no statement/],
        [' /* nothing */ ; -- here', /no statement/],
        ['SELECT 1\0', /NUL/],
        [`SELECT '${'é'.repeat(32_000)}'`, /64 kB/],
        ['WITH d AS (DELETE FROM flaws RETURNING 1) SELECT count(*) FROM d', /read-only/],
        ['SELECT 1 / (3 - n) FROM generate_series(1, 5) n', /division by zero/],
        ["SELECT repeat('x', 1000000)::int", /^invalid input.{0,2000}$/],
      ])('refuses bad statement %#', async (sql, message) => {
        await expect(run(sql)).rejects.toMatchObject({ kind: 'sql', message: expect.stringMatching(message) })
      })

      test('stops at the row limit, even when the rows never end', async () => {
        const endless = await run('WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r')
        expect([endless.rows.length, endless.truncated]).toEqual([500, true])
        const exact = await run('SELECT generate_series(1, 500)')
        expect([exact.rows.length, exact.truncated]).toEqual([500, false])
      })

      test('shows the start of a 5 MB cell, and its neighbours whole', async () => {
        const table = await run("SELECT 'before', repeat('x', 5000000), 'after'")
        expect(table).toMatchObject({
          rows: [['before', expect.stringMatching(/^x{1000,}…$/), 'after']],
          truncated: true,
        })
        expect(bytes(table)).toBeLessThanOrEqual(LIMITS.resultBytes)
      })

      test('never passes the byte limit, and says whenever it cuts', async () => {
        const shape = [fc.constantFrom('x', '"', 'é', '🐉'), fc.nat(60_000), fc.integer({ min: 1, max: 9 })]
        const property = fc.asyncProperty(...shape, async (text, length, count) => {
          const table = await run(`SELECT repeat('${text}', ${length}) FROM generate_series(1, ${count})`)
          expect(bytes(table)).toBeLessThanOrEqual(LIMITS.resultBytes)
          expect(table.rows[0][0].isWellFormed()).toBe(true)
          expect(table.truncated).toBe(table.rows.length < count || table.rows[0][0] !== text.repeat(length))
        })
        await fc.assert(property, { seed: 1, numRuns: 30 })
      })
    })

    describe('readOnly', () => {
      test('refuses a second statement', async () => {
        await expect(db.readOnly('COMMIT; DELETE FROM flaws')).rejects.toThrow(/Only one statement/)
        expect((await db.readOnly('SELECT count(*) FROM flaws')).rows[0][0]).toBe(
          await cell('SELECT 2 * count(*) FROM monsters'),
        )
      })

      test.each([
        "SELECT set_config('role', 'postgres', true)",
        `SELECT query_to_xml($$SELECT set_config('role', 'postgres', true)$$, true, true, '')`,
        "SELECT query_to_xml('RESET ROLE', true, true, '')",
        "SELECT * FROM ts_stat('RESET ROLE')",
        "UPDATE pg_settings SET setting = 'nowhere' WHERE name = 'search_path'",
        'DO $$ BEGIN RESET ROLE; END $$',
        "SELECT pg_read_file('PG_VERSION')",
        "SELECT pg_ls_dir('.')",
        "COPY flaws TO '/tmp/flaws'",
        "COPY flaws TO PROGRAM 'true'",
        'COPY flaws FROM STDIN',
        'SELECT * FROM pg_authid',
        'SELECT lo_create(0)',
        'SELECT pg_advisory_lock(1)',
        'SELECT setseed(0)',
        'CREATE TEMP TABLE scratch (n int)',
        'EXPLAIN ANALYZE CREATE TEMP TABLE scratch AS SELECT 1',
      ])('refuses %s', async (sql) => {
        await expect(db.readOnly(sql)).rejects.toMatchObject({
          kind: 'sql',
          details: { code: expect.stringMatching(/^(42501|25006|0A000|42P11)$/) },
        })
      })
    })
  })

describe.each(['readOnly', 'unguarded'])("PGlite's one session, in %s,", (method) => {
  const run = (sql) => db[method](sql)

  test('answers COPY, and has no other encodings', async () => {
    expect((await run('COPY (SELECT 1, 2) TO STDOUT (FORMAT csv)')).rows).toEqual([['1,2']])
    await expect(run("SELECT convert_to('é', 'LATIN1')")).rejects.toThrow(/does not exist/)
  })

  test.each([
    'SET search_path = nowhere',
    'SET client_encoding = SQL_ASCII',
    'SET SESSION AUTHORIZATION app',
    'SET ROLE app',
    'RESET ROLE',
    'SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY',
    'COMMIT',
    'PREPARE left_behind AS SELECT 1',
    'DECLARE left_behind CURSOR WITH HOLD FOR SELECT 1',
    'LISTEN left_behind',
  ])('leaves nothing behind after %s', async (sql) => {
    const session = `SELECT current_user, session_user, 'é',
      (SELECT md5(string_agg(setting, '' ORDER BY name)) FROM pg_settings), (SELECT count(*) FROM pg_prepared_statements),
      (SELECT count(*) FROM pg_cursors), (SELECT count(*) FROM pg_listening_channels())`
    const before = await run(session)
    await run(sql)
    if (method === 'unguarded') await run(`COMMIT; ${sql}; COMMIT; BEGIN`)
    expect(await run(session)).toEqual(before)
    expect(before.rows[0][1]).toBe('postgres')
    expect(db.state.changed).toBe(false)
  })

  test('leaves no seed behind', async () => {
    const afterSeeding = () => run('SET seed = 0.5').then(() => cell('SELECT random()'))
    expect(await afterSeeding()).not.toBe(await afterSeeding())
  })
})
