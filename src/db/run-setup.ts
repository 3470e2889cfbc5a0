import type { DatabaseSetup } from './config.ts'

/** Fills a database on either engine. Without `params`, `run` must take several statements. */
export async function runSetup(
  { beforeRows, rows, afterRows }: DatabaseSetup,
  run: (sql: string, params?: unknown[]) => Promise<unknown>,
) {
  await run(beforeRows)
  for (const [table, values] of Object.entries(rows))
    await run(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
      JSON.stringify(values),
    ])
  await run(afterRows)
}
