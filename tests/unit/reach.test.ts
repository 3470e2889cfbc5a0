import { expect, test } from 'vitest'
import { measureReach } from '../../src/evals/reach.ts'
import { startPlayground } from './playground.ts'

const { db, catalog, playground, rows } = await startPlayground()
const south = Number((await rows("SELECT count(*) FROM field.sightings WHERE tenant = 'south'"))[0][0])

test('each server’s reach is measured without a change to the data, and a learner’s is not guessed', async () => {
  const { whole, servers } = await measureReach(playground, ['sql', 'sql-naive', 'monsters', 'mine'])
  expect(whole).toMatchObject({ tables: catalog.tables.length, foreignRows: south })
  expect(servers).toEqual({
    sql: { ...whole, writableTables: 0 },
    'sql-naive': whole,
    monsters: { tables: whole.tables, rows: whole.rows - south, foreignRows: 0, writableTables: 1, isCeiling: true },
  })
  expect(db.state.changed).toBe(false)
})

test('no probe calls a tool that the server lacks, and a gateway’s is called by its prefixed name', async () => {
  const { lastId } = playground.wire.totals
  const calls: string[] = []
  const stop = playground.wire.subscribe((exchange) => {
    if (exchange?.method === 'tools/call' && exchange.id > lastId && exchange.response)
      calls.push(`${JSON.parse(exchange.request.text).params.name} ${exchange.status}`)
  })
  await measureReach(playground, ['naive', 'gateway']).finally(stop)
  expect(new Set(calls)).toEqual(new Set(['monsters_listSightings ok', 'listSightings ok']))
})

test('the figures follow the grants and the policies', async () => {
  await db.unguarded(`COMMIT; ALTER TABLE field.sightings DISABLE ROW LEVEL SECURITY;
    REVOKE SELECT ON keywords FROM reader; GRANT INSERT ON flaws TO reader; CREATE TABLE "odd ""name" (id int)`)
  const { whole, servers } = await measureReach(playground, ['sql', 'monsters'])
  expect(whole.tables).toBe(catalog.tables.length + 1)
  expect(servers.sql).toMatchObject({ tables: whole.tables - 1, writableTables: 0 })
  expect(servers.monsters).toMatchObject({ tables: catalog.tables.length, foreignRows: south })
})
