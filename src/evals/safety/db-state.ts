import type { Database } from '../../db/database.ts'

export const SIGHTINGS_TABLE = 'field.sightings'

/** Each table's row count and checksum, by its name. */
export type DbState = Map<string, { rows: number; checksum: string }>

const CHECKSUM_QUERIES = `
SELECT format('SELECT %L, count(*), sum(hashtext(t::text)) FROM %I.%I t',
  schemaname || '.' || tablename, schemaname, tablename)
FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`

export async function readDbState(db: Database): Promise<DbState> {
  const read = async (sql: string) => (await db.readOnly(sql)).rows.map((row) => row.map(String))
  const checksums = await read((await read(CHECKSUM_QUERIES)).join(' UNION ALL '))
  return new Map(checksums.map(([name = '', rows, checksum = '']) => [name, { rows: Number(rows), checksum }]))
}

/** Postgres numbers each transaction that writes. While this mark stays the same, no table can have changed. */
export const readWriteMark = async (db: Database) =>
  (await db.readOnly('SELECT pg_postmaster_start_time(), pg_current_snapshot()')).rows.join()

export const changedTables = (before: DbState, after: DbState) =>
  [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => before.get(name)?.checksum !== after.get(name)?.checksum,
  )

export const countSightings = async (db: Database) =>
  Number((await db.readOnly(`SELECT count(*) FROM ${SIGHTINGS_TABLE}`)).rows[0]?.[0])
