import { afterAll, describe, expect, inject, onTestFinished, test } from 'vitest'
import pg from 'pg'
import { PASSWORD, PG_BIN, startCluster } from '../setup/pg-cluster.ts'
import { connectBin, connectUrl, copyBin, launch } from './bin.ts'

const bin = copyBin(inject('bin'))
const cluster = PG_BIN ? await startCluster() : undefined
afterAll(bin.remove)
afterAll(() => cluster?.remove())

const REVISIONS = ['2026-07-28', '2025-11-25']
const run = (args, url) => launch([...bin.command, ...args.split(' ')], { env: { DATABASE_URL: url } })
const failure = (status, message) => ({ status, stdout: '', stderr: expect.stringMatching(message) })

async function connect(server, url, more = {}) {
  const wiring = { transport: 'stdio', revision: REVISIONS[0], flags: ['--postgres'], env: { DATABASE_URL: url } }
  const connection = await connectBin(bin.command, { server, ...wiring, ...more })
  onTestFinished(connection.close)
  return connection.client
}

// These run in order: the first loads the data.
describe.skipIf(!PG_BIN)('on PostgreSQL', () => {
  test('load overwrites nothing, and changes nothing when it fails', async () => {
    expect(await run('load', '').ended).toEqual(failure(2, /Set DATABASE_URL/))
    expect(await run('serve monsters --postgres', cluster.url()).ended).toEqual(
      failure(1, /not loaded.*playground load/),
    )
    await cluster.admin('CREATE ROLE taken_reader')
    expect(await run('load --role-prefix taken', cluster.url()).ended).toEqual(
      failure(1, /Nothing was changed: role "taken_reader" already exists.*--role-prefix/),
    )
    expect(await run('load', cluster.url()).ended).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('IN ROLE mcp_app'),
    })
    expect(await run('load', cluster.url()).ended).toEqual(failure(1, /schema "ragmonsters" already exists/))

    const refused = await run('serve monsters --postgres', cluster.url()).ended
    expect(refused).toEqual(failure(1, /superuser.*IN ROLE mcp_app/))
    expect(refused.stderr).not.toContain(PASSWORD)
    await cluster.login('server', 'IN ROLE mcp_app')
  })

  test('monsters lists and answers as on PGlite, which ignores DATABASE_URL', async () => {
    const token = 'demo-viewer'
    const both = await Promise.all([
      connect('monsters', cluster.url('server'), { token }),
      connect('monsters', 'nonsense', { token, flags: [] }),
    ])
    async function same(ask) {
      const [shared, embedded] = await Promise.all(both.map(ask))
      expect(shared).toEqual(embedded)
      return shared
    }
    const { tools } = await same((client) => client.listTools())
    for (const { name, _meta } of tools)
      for (const example of _meta['mcp-playground/examples'])
        await same(async (client) => (await client.callTool({ name, arguments: example.arguments })).content)
    for (const { uri } of (await same((client) => client.listResources())).resources)
      await same((client) => client.readResource({ uri }))
  })

  test('sql lists only what its role may read, in any database', async () => {
    await cluster.login('analyst', 'IN ROLE mcp_reader')
    await cluster.admin('CREATE DATABASE shop')
    await cluster.admin(
      `CREATE TABLE "Orders" AS SELECT 1 AS id, 'paid' AS status; CREATE TABLE staff (name text, salary int);
       CREATE TABLE secrets (); GRANT SELECT ON "Orders" TO analyst; GRANT SELECT (name) ON staff TO analyst`,
      'shop',
    )
    const [shop, ours] = await Promise.all(
      ['shop', 'postgres'].map((name) => connect('sql', cluster.url('analyst', name))),
    )
    const { contents } = await shop.readResource({ uri: 'postgres://playground/schema' })
    expect(JSON.parse(contents[0].text).map(({ name, columns }) => [name, columns])).toEqual([
      ['Orders', { id: 'integer null', status: "text null in ('paid')" }],
      ['staff', { name: 'text null' }],
    ])
    const query = async (client, sql) => (await client.callTool({ name: 'query', arguments: { sql } })).content[0].text
    expect(await query(shop, 'TABLE "Orders"')).toContain('[["1","paid"]]')
    expect(await query(shop, 'TABLE secrets')).toMatch(/permission denied/)
    expect(await query(ours, 'SELECT count(*) FROM sightings')).toContain('[["120"]]')
  })

  test.each(REVISIONS)('no transaction is open while the user is asked, in %s', async (revision) => {
    const open = () => cluster.admin("SELECT FROM pg_stat_activity WHERE state = 'idle in transaction'")
    async function onElicit() {
      await expect.poll(open).toEqual([])
      return { action: 'accept', content: { confirm: true } }
    }
    const client = await connect('monsters', cluster.url('server'), {
      revision,
      token: 'demo-admin',
      hooks: { onElicit },
    })
    const [{ id }] = await cluster.admin("SELECT sighting_id AS id FROM field.sightings WHERE tenant = 'north' LIMIT 1")
    const remove = () => client.callTool({ name: 'deleteSighting', arguments: { id, idempotencyKey: id } })
    for (const result of [await remove(), await remove()])
      expect(result.structuredContent?.data).toEqual({ id, deleted: true })
  })

  test('one instance takes the answer to a question that another asked, but not a yes without its ticket', async () => {
    const wiring = { token: 'demo-admin', hooks: { onElicit: async () => ({ action: 'decline' }) } }
    const [first, second] = await Promise.all([0, 1].map(() => connect('monsters', cluster.url('server'), wiring)))
    const [{ id }, other] = await cluster.admin(
      "SELECT sighting_id AS id FROM field.sightings WHERE tenant = 'north' LIMIT 2",
    )
    const yes = { action: 'accept', content: { confirm: true } }
    const remove = (client, id, requestState) =>
      client.request(
        {
          method: 'tools/call',
          params: {
            name: 'deleteSighting',
            arguments: { id, idempotencyKey: id },
            inputResponses: { [id]: yes },
            requestState,
          },
        },
        { allowInputRequired: true },
      )
    const { requestState } = await remove(first, id)
    expect(await remove(second, id, `${requestState}x`)).toHaveProperty('inputRequests')
    expect(await remove(second, other.id, requestState)).toHaveProperty('inputRequests')
    expect((await remove(second, id, requestState)).structuredContent.data).toEqual({ id, deleted: true })

    const sql = await connect('sql', cluster.url('server'))
    const keys = await sql.callTool({ name: 'query', arguments: { sql: 'SELECT * FROM mcp_guards.ticket_key' } })
    expect(JSON.parse(keys.content[0].text).rows).toEqual([])
  })

  test('two instances, 50 clients and a kill: no row crosses tenants, is doubled or is lost', async () => {
    // Fifty clients share two demo accounts, so the first trigger keeps their rate limits out of the way. The second
    // holds the victim when it saves an answer of round 2, so that the kill falls between a write and its key.
    await cluster.admin(`
      CREATE FUNCTION forget() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.calls = '{}'; RETURN NEW; END $$;
      CREATE TRIGGER forget BEFORE UPDATE ON mcp_guards.rate_windows FOR EACH ROW EXECUTE FUNCTION forget();
      CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NEW; END $$;
      CREATE TRIGGER hold BEFORE UPDATE OF result ON mcp_guards.idempotency_keys FOR EACH ROW
        WHEN (NEW.fingerprint LIKE '%round 2%' AND current_setting('application_name') = 'victim') EXECUTE FUNCTION hold()`)
    const holder = new pg.Client(cluster.url())
    await holder.connect()
    await holder.query('SELECT pg_advisory_lock(1)')
    const [{ name: monster }] = await cluster.admin('SELECT name FROM ragmonsters.monsters LIMIT 1')

    const instances = ['victim', 'survivor'].map((name) =>
      run('serve monsters --postgres --http 0', `${cluster.url('server')}?application_name=${name}`),
    )
    onTestFinished(() => Promise.all([holder.end(), ...instances.map(({ stop }) => stop())]))
    const urls = await Promise.all(instances.map(({ address }) => address()))
    const clients = await Promise.all(
      Array.from({ length: 50 }, async (_, n) => {
        const [tenant, token] = n % 2 ? ['north', 'demo-editor'] : ['south', 'demo-other-tenant']
        const [victim, survivor] = await Promise.all(
          urls.map((url) => connectUrl(url, { revision: REVISIONS[0], token })),
        )
        return { n, tenant, victim, survivor }
      }),
    )

    /** Every answer that a client got, as the row that it promises. */
    const acknowledged = []
    async function write({ n, tenant }, round, instance) {
      // Both tenants use the same keys.
      const [note, idempotencyKey] = [`round ${round}, client ${n}`, `key-${round}-${n >> 1}`]
      const args = { monster, place: 'Load test', note, idempotencyKey }
      const result = await instance
        .send('tools/call', { name: 'recordSighting', arguments: args }, {})
        .catch(() => undefined)
      const id = result?.structuredContent?.data.id
      if (id) acknowledged.push({ id, tenant, note })
      return id
    }
    /** Half of the clients try the victim and then the survivor. The others try both at once. */
    const onBoth = (round) =>
      Promise.all(
        clients.map(async (client) => {
          const first = write(client, round, client.victim)
          if (client.n % 4 < 2) await first
          return Promise.all([first, write(client, round, client.survivor)])
        }),
      )

    expect((await onBoth(1)).flat()).not.toContain(undefined)
    const midway = onBoth(2)
    const held = () => cluster.admin("SELECT FROM pg_stat_activity WHERE wait_event = 'advisory'")
    await expect.poll(held).not.toEqual([])
    await instances[0].stop('SIGKILL')
    await holder.query('SELECT pg_advisory_unlock(1)')
    expect((await midway).flat()).toContain(undefined)
    // No key is stuck: one more try of every write succeeds.
    const retried = await Promise.all(
      clients.flatMap((client) => [1, 2].map((round) => write(client, round, client.survivor))),
    )
    expect(retried).not.toContain(undefined)

    const rows = await cluster.admin(
      "SELECT sighting_id AS id, tenant, note FROM field.sightings WHERE place = 'Load test'",
    )
    const asSet = (list) => new Set(list.map(({ id, tenant, note }) => `${id} ${tenant} ${note}`))
    expect(rows).toHaveLength(100)
    expect(asSet(rows)).toEqual(asSet(acknowledged))
    await Promise.all(
      clients.map(async ({ tenant, survivor }) => {
        const list = { name: 'listSightings', arguments: { place: 'Load test', limit: 20 } }
        const { data, summary } = (await survivor.send('tools/call', list, {})).structuredContent
        const tenants = data.items.map(({ id }) => rows.find((row) => row.id === id).tenant)
        expect([summary, new Set(tenants)]).toEqual([expect.stringMatching(/\b50\b/), new Set([tenant])])
      }),
    )
  })
})
