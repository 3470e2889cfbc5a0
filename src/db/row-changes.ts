import type { DatabaseConfig } from './config.ts'
import type { Reply, Statement } from './messages.ts'

/**
 * Runs a write that may use random() or now(), and also returns statements that reproduce its changes exactly.
 * It finds the changes by comparing the tenant's rows in each writable table before and after the write.
 */
export async function writeAndCaptureChanges(
  write: Statement,
  tables: DatabaseConfig['writableTables'],
  run: (statement: Statement) => Promise<unknown[]>,
): Promise<Reply> {
  const { tenant } = write

  async function readRows(table: string) {
    const rows = await run({ type: 'query', sql: `SELECT to_json(t)::text AS row FROM ${table} t`, tenant })
    return new Set((rows as { row: string }[]).map(({ row }) => row))
  }

  /** Applies `sql` to the rows that are in `rows` but not in `except`, if there are any. */
  function forDifference(sql: string, rows: Set<string>, except: Set<string>): Statement[] {
    const difference = [...rows].filter((row) => !except.has(row))
    return difference.length > 0 ? [{ type: 'write', sql, params: [`[${difference.join()}]`], tenant }] : []
  }

  const earlier = []
  for (const table of tables) earlier.push({ ...table, before: await readRows(table.name) })
  const value = await run(write)

  const replay: Statement[] = []
  for (const { name, primaryKey, before } of earlier) {
    const after = await readRows(name)
    const given = `json_populate_recordset(NULL::${name}, $1::text::json)`
    const remove = `DELETE FROM ${name} WHERE ${primaryKey} IN (SELECT ${primaryKey} FROM ${given})`
    const add = `INSERT INTO ${name} SELECT * FROM ${given}`
    replay.push(...forDifference(remove, before, after), ...forDifference(add, after, before))
  }
  return { value, replay }
}
