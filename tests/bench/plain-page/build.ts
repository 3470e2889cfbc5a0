import { writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'vite'
import type { Monster } from '../../../src/dataset/monster.ts'
import { toRows } from '../../../src/dataset/rows.ts'
import { TABLES } from '../../../src/dataset/schema.ts'

/** Builds the reference: PGlite as its documentation starts it, with the app's tables and rows. Gives its folder. */
export async function buildPlainPage(monsters: Monster[]) {
  const outDir = resolve('.cache/plain-page')
  await build({
    configFile: false,
    root: fileURLToPath(new URL('.', import.meta.url)),
    base: './',
    logLevel: 'error',
    build: { outDir, emptyOutDir: true, reportCompressedSize: false },
  })
  const inserts = Object.entries(toRows(monsters)).map(([table, rows]) => {
    const json = JSON.stringify(rows).replaceAll("'", "''")
    return `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, '${json}');`
  })
  const sql = ['SET search_path = ragmonsters, field;', TABLES, ...inserts].join('\n')
  await writeFile(join(outDir, 'data.sql'), sql)
  return outDir
}
