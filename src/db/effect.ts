import type { Reply, Statement } from './messages.ts'

const ALL = 'SELECT to_json(s)::text AS row FROM field.sightings s'
const ROWS = 'json_populate_recordset(NULL::field.sightings, $1::text::json)'
const REMOVE = `DELETE FROM field.sightings WHERE sighting_id IN (SELECT sighting_id FROM ${ROWS})`
const ADD = `INSERT INTO field.sightings SELECT * FROM ${ROWS}`

/**
 * Runs a write that may use random() or now(), and gives statements that would repeat it exactly.
 * The role `app` can change nothing but its tenant's sightings, so comparing those is enough.
 */
export async function withEffect(write: Statement, run: (statement: Statement) => Promise<unknown[]>): Promise<Reply> {
  const { tenant } = write
  const read = async () =>
    new Set(((await run({ do: 'query', sql: ALL, tenant })) as { row: string }[]).map(({ row }) => row))
  function change(sql: string, from: Set<string>, without: Set<string>): Statement[] {
    const rows = [...from].filter((row) => !without.has(row))
    return rows.length > 0 ? [{ do: 'write', sql, params: [`[${rows.join()}]`], tenant }] : []
  }

  const before = await read()
  const value = await run(write)
  const after = await read()
  return { value, effect: [...change(REMOVE, before, after), ...change(ADD, after, before)] }
}
