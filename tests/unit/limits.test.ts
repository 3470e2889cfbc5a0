import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { serveOnPort } from '../../src/cli/http.ts'
import { DATABASE_CONFIG } from '../../src/dataset/database-config.ts'
import { LIMITS } from '../../src/db/database.ts'
import { createQueue } from '../../src/db/queue.ts'
import { readDestination } from '../../src/features/explore/link.ts'
import { pack, unpack } from '../../src/features/router/pack.ts'
import { readExported } from '../../src/features/storage/exported-file.ts'
import { JSON_LIMITS, pastJsonLimits } from '../../src/json-limits.ts'
import { createSqlService } from '../../src/servers/sql/server.ts'
import { legacySession } from './legacy-session.ts'
import { startPlayground, WIRINGS } from './playground.ts'
import { startPostgres } from './postgres.ts'

const { playground, db, catalog, connect, rows } = await startPlayground()
const nested = (depth, inside = '') => '['.repeat(depth) + inside + ']'.repeat(depth)

describe('JSON from outside', () => {
  test('is measured by its real depth, whatever its strings hold', () => {
    const depthOf = (value) =>
      value && typeof value === 'object' ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0
    const tricky = fc.string({ unit: fc.constantFrom('[', '}', '"', '\\') })
    const property = fc.property(fc.array(fc.oneof(tricky, fc.jsonValue())), (value) => {
      const [text, room] = [JSON.stringify(value), JSON_LIMITS.depth - depthOf(value)]
      expect(pastJsonLimits(nested(room, text))).toBeUndefined()
      expect(pastJsonLimits(nested(room + 1, text))).toMatch(/64 levels/)
    })
    fc.assert(property, { seed: 1 })
    expect(pastJsonLimits(' '.repeat(JSON_LIMITS.length + 1))).toMatch(/10,000,000 characters/)
  })

  test('is refused in a packed link and in a file when it is too deep', async () => {
    const args = `{"a":${nested(4_000, Array(40_000).fill(0).join())}}`
    expect(() => readDestination(unpack(pack({ tool: 'query', args })), ['sql'])).toThrow(/args are nested/)
    await expect(readExported(new Blob([args]), { maxBytes: 1e6 })).rejects.toThrow(/file is nested/)
  })
})

describe("the engine's memory", () => {
  test.each([
    ['readOnly', "SELECT repeat(repeat('x', 1000000), 500)", /Out of memory.*256 MB/],
    ['query', "SELECT repeat('x', 1000000) FROM generate_series(1, 11)", /larger than 10 MB/],
  ])('%s refuses %s, and the next call works', async (method, sql, message) => {
    await expect(db[method](sql)).rejects.toMatchObject({ kind: 'sql', message: expect.stringMatching(message) })
    expect(await rows('SELECT count(*) FROM monsters')).toEqual([['30']])
  })

  test('can be set, and counts values, temporary files and tables', async () => {
    const { db: small } = await startPostgres({ ...DATABASE_CONFIG, memory: { heapMB: 128, filesMB: 48 } })
    onTestFinished(() => small.close())
    const wide = "SELECT repeat('x', 1000) || n AS x FROM generate_series(1, 900000) n"
    await small.unguarded('COMMIT; DELETE FROM flaws')
    for (const [method, sql, message] of [
      ['query', "WITH RECURSIVE r(x) AS (SELECT 'x' UNION ALL SELECT x || x FROM r) SELECT max(x) FROM r", /Out of/],
      ['readOnly', `WITH r AS MATERIALIZED (${wide}) SELECT count(*) FROM r`, /Out of space.*48 MB/],
      ['unguarded', `COMMIT; CREATE TABLE big AS ${wide}`, /Out of space.*48 MB/],
    ]) {
      await expect(small[method](sql)).rejects.toThrow(message)
      expect((await small.readOnly('SELECT count(*) FROM flaws')).rows).toEqual([['0']])
    }
  })
})

describe('the queue', () => {
  function start() {
    const queue = createQueue(async () => {})
    const ran = []
    const task = (name) => async () => void ran.push(name)
    return { queue, ran, task, ask: (name) => queue.statement(task(name), { client: name[0] }) }
  }

  test('lets clients take turns, but moves nothing across a reset', async () => {
    const { queue, ran, task, ask } = start()
    await Promise.all([...['a1', 'a2', 'a3', 'b1', 'b2', 'c1'].map(ask), queue.barrier(task('reset')), ask('d1')])
    expect(ran.join(' ')).toBe('a1 b1 c1 a2 b2 a3 reset d1')
  })

  test('is busy for a client past its share, and for everyone when it is full', async () => {
    const { ask } = start()
    const refused = async (names) =>
      (await Promise.allSettled(names.map(ask))).flatMap(({ reason }) => reason?.kind ?? [])
    expect(await refused([...'a'.repeat(LIMITS.waitingPerClient + 1), 'b'])).toEqual(['busy'])
    expect(await refused(Array.from({ length: LIMITS.waiting + 1 }, (_, n) => String.fromCharCode(n)))).toEqual([
      'busy',
    ])
  })

  test("the domain server's queries take their caller's turn, and past its share it says busy", async () => {
    const token = 'demo-viewer'
    const flooded = (sql, params, options) => {
      const ahead = Array.from({ length: LIMITS.waitingPerClient }, () => db.query('SELECT 1', [], { client: token }))
      return db.query(sql, params, options).finally(() => Promise.allSettled(ahead))
    }
    const servers = playground.deploy({ db: { ...db, query: flooded as typeof db.query } })
    const { name } = catalog.monsters[0]
    const card = { kind: 'resource', name: `ragmonsters://images/${name}`, args: {} } as const
    const flooder = await connect({ server: 'monsters', token }, {}, servers)
    expect((await flooder.call('getMonsterByName', { name })).code).toBe('busy')
    expect(JSON.stringify(await flooder.request(card))).toContain('busy: ')
    const other = await connect({ server: 'monsters', token: 'demo-editor' }, {}, servers)
    expect((await other.request(card)).is).toBe('resource')
  })

  test('gives up on a statement that has waited too long', async () => {
    vi.useFakeTimers()
    onTestFinished(() => void vi.useRealTimers())
    const { queue } = start()
    const slow = () => queue.statement(async () => void vi.advanceTimersByTime(LIMITS.waitMs * 0.6), {})
    const outcomes = await Promise.allSettled([slow(), slow(), slow()])
    expect(outcomes.map(({ reason }) => reason?.kind)).toEqual([undefined, undefined, 'busy'])
  })

  test('drops the calls of a 2025-11-25 session whose sockets are gone, and serves another client', async () => {
    const failures = []
    const observe = ({ spans }) => failures.push(spans.find(({ kind }) => kind === 'tool').failure)
    const server = await serveOnPort(createSqlService({ db, catalog }), observe, { port: 0, origins: [] })
    onTestFinished(() => server.close())
    const [flooder, other] = [await legacySession(server.address), await legacySession(server.address)]

    const sockets = await Promise.all(Array.from({ length: 200 }, () => flooder.query('SELECT pg_sleep(600)')))
    for (const socket of sockets) socket.destroy()
    expect(await other.answer('SELECT 6 * 7')).toContain('[["42"]]')
    await expect.poll(() => failures.length).toBe(201)
    const count = (code) => failures.filter((failure) => failure === code).length
    expect(Math.min(count('busy'), count('stopped'))).toBeGreaterThan(90)
  })
})

test.each(WIRINGS)('junk cursors and unknown resources get the codes of $revision over $transport', async (wiring) => {
  for (const [server, uri] of [
    ['monsters', 'ragmonsters://images/nobody'],
    ['monsters', 'no://such'],
    ['sql', 'no://such'],
  ]) {
    const connection = await connect({ server, ...wiring })
    const lastCode = () => JSON.parse(connection.exchanges().at(-1).response.text).error.code
    await connection.request({ kind: 'resource', name: uri, args: {} })
    expect(lastCode()).toBe(wiring.revision === '2025-11-25' ? -32002 : -32602)

    const list = JSON.parse(connection.exchanges().find(({ method }) => method === 'resources/read').request.text)
    await connection.sendRaw(
      JSON.stringify({
        ...list,
        id: 'junk',
        method: 'tools/list',
        params: { _meta: list.params._meta, cursor: 'junk' },
      }),
    )
    expect(lastCode()).toBe(-32602)
    expect(connection.exchanges().at(-1).response.text).toContain('cursor')
  }
})
