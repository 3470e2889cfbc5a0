import pg from 'pg'
import type { DatabaseSetup } from './config.ts'
import { createPool } from './pg-pool.ts'
import { runSetup } from './run-setup.ts'

const EXISTS = 'Nothing is overwritten: drop it first, or use another name or database.'
/** What to do about an error, by its SQLSTATE. */
const ADVICE: Record<string, string> = {
  '42P06': EXISTS,
  '42P07': EXISTS,
  '42710': EXISTS,
  '42501': 'Connect as a role that may create schemas and roles.',
}

/** Runs `setup` in one transaction, so that a failure, such as a name that is taken, changes nothing. */
export async function migrate(url: string, searchPath: string[], setup: DatabaseSetup) {
  const pool = createPool(url)
  try {
    await pool.lend(async (client, commit) => {
      await client.query(`BEGIN; SET LOCAL search_path = ${searchPath.map(pg.escapeIdentifier).join()}`)
      await runSetup(setup, (sql, params) => client.query(sql, params))
      await commit()
    })
  } catch (cause) {
    if (!(cause instanceof pg.DatabaseError)) throw cause
    throw new Error(`Nothing was changed: ${cause.message}. ${ADVICE[cause.code ?? ''] ?? ''}`.trim(), { cause })
  } finally {
    await pool.close()
  }
}
