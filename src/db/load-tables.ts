import type { PGlite } from '@electric-sql/pglite'
import { userTablesAsSql, type UserTable } from './user-tables.ts'
import { runBulk, runScript } from './wire-protocol.ts'

/** Drops some of the user's tables and adds others, all or nothing. */
export async function loadTables(pg: PGlite, drop: string[], add: UserTable[], roles: string[]) {
  const { beforeRows, copies, afterRows, grants } = userTablesAsSql(add, roles)
  try {
    await runScript(pg, 'BEGIN')
    for (const name of drop) await runScript(pg, `DROP TABLE IF EXISTS public.${name} CASCADE`)
    await runBulk(pg, beforeRows)
    for (const { sql, csv } of copies) await runBulk(pg, sql, csv)
    await runScript(pg, `${afterRows}${grants} COMMIT`)
  } catch (error) {
    await runScript(pg, 'ROLLBACK')
    throw error
  }
}

/** A generous estimate of the space that the tables take, with their rows' headers and their indexes. */
export const spaceMB = (tables: UserTable[]) =>
  Math.ceil(tables.reduce((sum, { csv, rows, columns }) => sum + csv.size + rows * (100 + 8 * columns.length), 0) / 1e6)
