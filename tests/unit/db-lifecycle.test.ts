import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, afterEach, describe, expect, test } from 'vitest'
import { readTables } from '../../src/db/tables.ts'
import { startPostgres } from './postgres.ts'

const { db } = await startPostgres()
afterEach(() => db.reset())
afterAll(() => db.close())

const ENDLESS = 'WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r'
const count = async (table) => Number((await db.readOnly(`SELECT count(*) FROM ${table}`)).rows[0][0])
const record = (id, options = {}) =>
  db.write(`INSERT INTO sightings VALUES ($1, 'north', 1, '', '', '', '', '', $2)`, [id, new Date(0)], {
    tenant: 'north',
    ...options,
  })
const stopEndless = () =>
  expect(db.readOnly(ENDLESS, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ kind: 'stopped' })

async function countRestarts(action) {
  let restarts = 0
  let previous = db.state.status.is
  const unsubscribe = db.subscribe(() => {
    if (db.state.status.is === 'starting' && previous !== 'starting') restarts++
    previous = db.state.status.is
  })
  await action()
  unsubscribe()
  return restarts
}

describe('the watchdog', () => {
  test('ends a statement after 5 s, and the call that waited behind it works', async () => {
    const slow = db.readOnly('SELECT pg_sleep(60)')
    const next = count('monsters')
    await expect(slow).rejects.toMatchObject({ kind: 'timeout' })
    expect(await next).toBe(30)
  })

  test('is not needed for a COPY that asks for input', async () => {
    const copy = db.unguarded('COMMIT; COPY flaws FROM STDIN')
    await expect(copy).rejects.toThrow(/no input/)
    expect(await count('monsters')).toBe(30)
  })

  test('only removes a call that is aborted while it waits', async () => {
    const restarts = await countRestarts(async () => {
      const stop = new AbortController()
      const running = db.readOnly('SELECT 1 FROM pg_sleep(0.1)')
      const waiting = record('s_never', { signal: stop.signal })
      stop.abort()
      await expect(waiting).rejects.toMatchObject({ kind: 'stopped' })
      expect((await running).rows).toEqual([['1']])
      expect(await count('sightings')).toBe(120)
    })
    expect(restarts).toBe(0)
  })

  test('reports a stack overflow as a crash, and answers the next call', async () => {
    // With Postgres's own limit out of the way, the engine's stack always runs out first, however V8 compiled it.
    await db.unguarded(`COMMIT; CREATE FUNCTION again() RETURNS int LANGUAGE plpgsql
      SECURITY DEFINER SET max_stack_depth = '7MB' AS $$ BEGIN RETURN again(); END $$`)
    for (const method of ['unguarded', 'readOnly']) {
      await expect(db[method]('SELECT again()')).rejects.toMatchObject({ kind: 'crashed' })
      expect((await db.readOnly('SELECT 1')).rows).toEqual([['1']])
    }
  })

  test('reports a crash while the statement is still being read', async () => {
    await expect(db.readOnly(`SELECT 1${'+1'.repeat(20_000)}`)).rejects.toMatchObject({
      kind: expect.stringMatching(/crashed|timeout/),
    })
    expect(await count('monsters')).toBe(30)
  })

  test('keeps writes and unguarded changes through a restart, until a reset', async () => {
    await record('s_before')
    await db.unguarded('COMMIT; CREATE SCHEMA mine; CREATE TABLE mine.luck AS SELECT random()')
    await record('s_after')
    const luck = await db.readOnly('TABLE mine.luck')

    await stopEndless()
    expect(await db.readOnly('TABLE mine.luck')).toEqual(luck)
    expect(await count('sightings')).toBe(122)
    expect(await readTables(db)).toContainEqual(expect.objectContaining({ schema: 'mine', name: 'luck' }))

    await db.reset()
    expect([await count('sightings'), db.state.changed]).toEqual([120, false])
  })

  test('lets a reset end a statement that is running', async () => {
    const stopped = expect(db.readOnly(ENDLESS)).rejects.toMatchObject({ kind: 'stopped' })
    await sleep(20)
    await db.reset()
    await stopped
  })
})

describe('unguarded', () => {
  test.each([
    ['COMMIT; DROP TABLE flaws', true],
    ['COMMIT; DELETE FROM flaws; COMMIT; SELECT 1 / 0', true],
    [
      'COMMIT; ALTER TABLE monsters RENAME habitat TO home; ALTER TABLE monsters DROP weakness; UPDATE monsters SET name = upper(name)',
      true,
    ],
    ['COMMIT; DROP TABLE monsters CASCADE', true],
    ['DELETE FROM flaws', false],
    ['COMMIT; DELETE FROM flaws WHERE false', false],
    ['COMMIT; DELETE FROM flaws; SELECT 1 / 0', false],
    ['COMMIT; BEGIN; DELETE FROM flaws', false],
  ])('after %s, changed is %s', async (sql, changed) => {
    await db.unguarded(sql).catch((error) => expect(error.kind).toBe('sql'))
    expect(db.state.changed).toBe(changed)
  })

  test('gives the last result, cut to the limits', async () => {
    const table = await db.unguarded('SELECT 0; SELECT generate_series(1, 100000)')
    expect([table.rows[0], table.rows.length, table.truncated]).toEqual([['1'], 500, true])
    expect(await db.unguarded('SELECT 0; COMMIT')).toEqual({ columns: [], rows: [], truncated: false })
  })
})

describe('borrow', () => {
  test('does not restart when nothing was or gets changed', async () => {
    expect(await countRestarts(() => db.borrow(() => db.unguarded('SELECT 1')))).toBe(0)
  })

  test('lends the snapshot and puts everything back, through nesting, a reset and a throw', async () => {
    await db.unguarded('COMMIT; DELETE FROM flaws')
    await record('s_mine')
    const experiment = db.borrow(async () => {
      expect([await count('sightings'), db.state.changed]).toEqual([120, false])
      await record('s_outer')
      await db.borrow(() => db.unguarded('COMMIT; DELETE FROM sightings'))
      expect(await count('sightings')).toBe(121)
      await db.reset()
      throw new Error('Given up')
    })
    await expect(experiment).rejects.toThrow('Given up')
    expect([await count('flaws'), await count('sightings'), db.state.changed]).toEqual([0, 121, true])
  })

  test('puts everything back when experiments overlap', async () => {
    await record('s_mine')
    const first = db.borrow(() => count('sightings'))
    expect(await db.borrow(() => first.then(() => count('sightings')))).toBe(120)
    expect(await count('sightings')).toBe(121)
  })
})

test('a closed database refuses running and later calls', async () => {
  const { db: other } = await startPostgres()
  const running = expect(other.readOnly(ENDLESS)).rejects.toMatchObject({ kind: 'unavailable' })
  await sleep(20)
  await other.close()
  await running
  await expect(other.query('SELECT 1')).rejects.toMatchObject({ kind: 'unavailable' })
})
