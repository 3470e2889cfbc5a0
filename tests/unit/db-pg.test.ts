// What only a shared server can do wrong. db-sql.test.ts has the tests that both engines pass.
import { EventEmitter, once } from 'node:events'
import { inspect } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { connectPostgres } from '../../src/db/pg.ts'
import { idempotent } from '../../src/servers/middleware/idempotent.ts'
import { pgKeyStore, pgRateStore } from '../../src/servers/pg-stores.ts'
import { PASSWORD, PG_BIN } from '../setup/pg-cluster.ts'
import { APP, startSharedPostgres } from './shared-postgres.ts'

const { cluster, app, reader } = PG_BIN ? await startSharedPostgres() : {}
const count = async (from) => (await cluster.admin(`SELECT count(*)::int FROM ${from}`))[0].count
const insert = (db, id) =>
  db.write("INSERT INTO sightings VALUES ($1, 'west', 1, '', '', '', '', '', now())", [id], { tenant: 'west' })

async function anotherInstance() {
  const db = await connectPostgres(cluster.url('server'), APP)
  onTestFinished(db.close)
  return db
}

describe.skipIf(!PG_BIN)('the start', () => {
  const TABLE = 'ALTER TABLE field.sightings'

  test.each([
    ['mighty', 'SUPERUSER', /"mighty" is a superuser.*CREATE ROLE.*IN ROLE app/],
    ['bypasser', 'BYPASSRLS IN ROLE app', /has BYPASSRLS/],
    ['heir', 'NOINHERIT IN ROLE app, bypasser', /member of "bypasser", which has BYPASSRLS/],
    ['runner', 'IN ROLE app, pg_execute_server_program', /files of the server/],
    ['stranger', '', /not a member of "app"/],
  ])('refuses the login %s', async (name, options, message) => {
    await expect(connectPostgres(await cluster.login(name, options), APP)).rejects.toThrow(message)
  })

  test.each([
    [`${TABLE} OWNER TO server`, `${TABLE} OWNER TO postgres`, /owns field.sightings without FORCE/],
    [`${TABLE} DISABLE ROW LEVEL SECURITY`, `${TABLE} ENABLE ROW LEVEL SECURITY`, /is off.*ENABLE ROW LEVEL/],
    ['GRANT reader TO app', 'REVOKE reader FROM app', /shows rows.*no tenant/],
  ])('refuses after %s', async (change, undo, message) => {
    await cluster.admin(change)
    onTestFinished(() => cluster.admin(undo))
    await expect(connectPostgres(cluster.url('server'), APP)).rejects.toThrow(message)
  })

  test('never quotes a password', async () => {
    const wrong = (password) => cluster.url('server').replace(PASSWORD, password)
    const urls = ['sesame', 'x@127.0.0.1/sesame', '1/sesame', 'a#sesame', '1?sesame', 'sesame%e9'].map(wrong)
    for (const url of [...urls, 'password=sesame', 'postgres://a:sesame@127.0.0.1:port/b']) {
      const error = await connectPostgres(url).catch((error) => error)
      expect(error.message).toMatch(/password authentication failed|must look like/)
      expect(inspect(error)).not.toContain('sesame')
    }
  })
})

describe.skipIf(!PG_BIN)('a pooled connection', () => {
  test('keeps nothing of its last user', async () => {
    const db = await anotherInstance()
    for (const sql of [
      "SELECT set_config('work_mem', '77MB', false)",
      'SELECT pg_advisory_lock(1)',
      'CREATE TEMP TABLE left_behind ()',
      'PREPARE left_behind AS SELECT 1',
      'LISTEN left_behind',
    ])
      await db.write(sql)
    await expect.poll(() => count("pg_locks WHERE locktype = 'advisory'")).toBe(0)
    const left = `SELECT current_setting('work_mem') = '77MB' OR to_regclass('left_behind') IS NOT NULL
      OR EXISTS (SELECT FROM pg_prepared_statements) OR EXISTS (SELECT FROM pg_listening_channels()) AS found`
    const everyConnection = await Promise.all(Array.from({ length: 10 }, () => db.query(left)))
    expect(everyConnection.flat().filter(({ found }) => found)).toEqual([])
  })

  test.each([
    'SELECT pg_terminate_backend(pg_backend_pid())',
    'SELECT "pg_cancel_backend"(pg_backend_pid())',
    'SELECT U&"pg\\005fterminate_backend"(pg_backend_pid())',
    "SELECT query_to_xml('SELECT pg_term' || 'inate_backend(pg_backend_pid())', true, true, '')",
    "SELECT SET_CONFIG('app.tenant', 'south', true)",
    "/* ; */ DO 'BEGIN END'",
    'RESET ROLE',
    'COMMIT',
    "PREPARE TRANSACTION 'kept'",
    'LOCK TABLE monsters',
    'NOTIFY everyone',
  ])("refuses a caller's %s", async (sql) => {
    await expect(reader.readOnly(sql)).rejects.toMatchObject({ kind: 'sql', details: { code: '42501' } })
  })

  test("ends a caller's statement on the server too", async () => {
    await expect(reader.readOnly('SELECT pg_sleep(60)', { statementMs: 50 })).rejects.toMatchObject({ kind: 'timeout' })
    const sleeping = () => count("pg_stat_activity WHERE wait_event = 'PgSleep'")
    const controller = new AbortController()
    const call = reader.readOnly('SELECT pg_sleep(600)', { signal: controller.signal, statementMs: 600_000 })
    await expect.poll(sleeping).toBe(1)
    controller.abort()
    await expect(call).rejects.toMatchObject({ kind: 'stopped' })
    await expect.poll(sleeping).toBe(0)
    await expect(reader.readOnly("SELECT repeat('x', 20000000)")).rejects.toThrow(/larger than 10 MB/)
  })
})

describe.skipIf(!PG_BIN)('a transaction', () => {
  test('outlives a failed statement, gives each its own tenant, and lets go of a late one', async () => {
    let late
    const tenants = (tenant) => app.query('SELECT DISTINCT tenant FROM sightings', [], { tenant })
    const events = new EventEmitter()
    await app.transaction(
      async () => {
        await insert(app, 'undone')
        await expect(insert(app, 'undone')).rejects.toThrow(/duplicate key/)
        const seen = await Promise.all(['west', 'south', undefined].map(tenants))
        expect(seen).toEqual([[{ tenant: 'west' }], [{ tenant: 'south' }], []])
        late = once(events, 'ended').then(() => insert(app, 'late'))
      },
      () => false,
    )
    events.emit('ended')
    await late
    expect(await app.write('DELETE FROM sightings RETURNING sighting_id AS id', [], { tenant: 'west' })).toEqual([
      { id: 'late' },
    ])
  })
})

describe.skipIf(!PG_BIN)('the stores', () => {
  const call = (db, idempotencyKey, tool, tenant = 'west') =>
    idempotent({ store: pgKeyStore(db) })(
      { method: 'tools/call', params: { name: 'write', arguments: { idempotencyKey } } },
      { http: { authInfo: { extra: { sub: 'ann', tenant } } } },
      tool,
    )

  test('a failed call leaves neither its write nor its key, and a retry waits for the first', async () => {
    const other = await anotherInstance()
    await call(app, 'k', () => insert(app, 'failed').then(() => ({ isError: true })))
    let retry
    const first = await call(app, 'k', async () => {
      await insert(app, 'first')
      retry = call(other, 'k', () => insert(other, 'second').then(() => ({ by: 'second' })))
      await expect.poll(() => count("pg_stat_activity WHERE wait_event_type = 'Lock'")).toBe(1)
      return { by: 'first' }
    })
    expect([first, await retry]).toEqual([{ by: 'first' }, { by: 'first' }])
    expect(await cluster.admin("SELECT sighting_id FROM field.sightings WHERE tenant = 'west'")).toEqual([
      { sighting_id: 'first' },
    ])
    expect(await call(app, 'k', async () => ({ by: 'a namesake' }), 'east')).toEqual({ by: 'a namesake' })
    expect(await app.query('SELECT * FROM mcp_guards.idempotency_keys', [], { tenant: 'west' })).toEqual([])
  })

  test('two instances share a budget, and a refused call counts against none', async () => {
    const stores = [app, await anotherInstance()].map(pgRateStore)
    const [all, costly] = [
      { key: 'all', max: 8 },
      { key: 'costly', max: 7 },
    ]
    const waits = await Promise.all(Array.from({ length: 40 }, async (_, n) => stores[n % 2].take([costly, all])))
    expect(waits.filter(([wait]) => wait === 0)).toHaveLength(7)
    expect([await stores[0].take([all]), (await stores[1].take([all]))[0] > 0]).toEqual([[0], true])
    await cluster.admin("UPDATE mcp_guards.rate_windows SET calls[1] = now() - interval '61 s'")
    expect(await stores[0].take([all, costly])).toEqual([0, 0])
  })

  test('old rows are pruned', async () => {
    const tables = ['mcp_guards.idempotency_keys', 'mcp_guards.rate_windows']
    for (const table of tables) await cluster.admin(`UPDATE ${table} SET used_at = now() - interval '25 hours'`)
    await call(app, 'fresh', async () => ({}))
    await pgRateStore(app).take([{ key: 'fresh', max: 1 }])
    expect(await Promise.all(tables.map(count))).toEqual([1, 1])
  })
})

test.skipIf(!PG_BIN)('a restart of PostgreSQL fails the calls under way, and later ones work', async () => {
  const interrupted = app.transaction(async () => {
    await insert(app, 'lost')
    await cluster.stop()
    await expect(reader.readOnly('SELECT 1')).rejects.toMatchObject({ kind: 'unavailable' })
    await cluster.start()
    await insert(app, 'lost too')
  })
  await expect(interrupted).rejects.toMatchObject({ kind: 'unavailable' })
  expect(await app.query("SELECT FROM sightings WHERE sighting_id ~ 'lost'", [], { tenant: 'west' })).toEqual([])
})
