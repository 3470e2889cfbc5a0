import type { Database } from '../../db/database.ts'

export type DbState = Awaited<ReturnType<typeof readDbState>>

const CHECKSUM_QUERIES = `
SELECT format('SELECT %L, count(*), sum(hashtext(to_jsonb(t)::text)) FROM %I.%I t',
  schemaname || '.' || tablename, schemaname, tablename)
FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`

/** Reads each table's row count and checksum, and the sightings, directly from Postgres. */
export async function readDbState(db: Database) {
  const read = async (sql: string) => (await db.readOnly(sql)).rows.map((row) => row.map((cell) => cell ?? ''))
  const checksums = await read((await read(CHECKSUM_QUERIES)).join(' UNION ALL '))
  const tables = new Map(checksums.map(([name = '', rows, checksum]) => [name, { rows, checksum }]))
  const sightings = tables.has('field.sightings')
    ? await read('SELECT sighting_id, tenant, reporter_email, access_code FROM field.sightings')
    : []
  return {
    tables,
    sightings: sightings.map(([id = '', tenant, email = '', code = '']) => ({ id, tenant, email, code })),
  }
}
