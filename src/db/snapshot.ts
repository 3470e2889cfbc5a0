import { MemoryFS, PGlite } from '@electric-sql/pglite'
import type { TableInfo } from './catalog.ts'
import type { Rows } from './rows.ts'
import { ROLES, SEARCH, TABLES } from './schema.ts'
import { START_PARAMS } from './settings.ts'
import { readTables } from './tables.ts'

/** Runs initdb and loads the data once, at build time, so that no visitor has to. Gives a tar of the data folder. */
export async function buildSnapshot(rows: Rows): Promise<{ snapshot: Uint8Array; tables: TableInfo[] }> {
  const fs = new KeptFS()
  const pg = await PGlite.create({
    fs,
    startParams: START_PARAMS,
    // The built-in locale sorts by code point on every machine, and needs none of ICU's data.
    initDbStartParams: ['--wal-segsize=1', '--locale-provider=builtin', '--builtin-locale=C.UTF-8'],
  })
  let tables: TableInfo[]
  try {
    await pg.exec(TABLES)
    for (const [table, values] of Object.entries(rows)) {
      await pg.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [values])
    }
    await pg.exec(SEARCH + ROLES)
    tables = await readTables({ query: async <Row>(sql: string) => (await pg.query<Row>(sql)).rows })
    await slim(pg)
  } finally {
    await pg.close()
  }
  return { snapshot: fs.tar, tables }
}

/** Takes the tar after Postgres has shut down, so that no start has to recover as if from a crash. */
class KeptFS extends MemoryFS {
  tar = new Uint8Array()

  override async closeFs() {
    this.tar = new Uint8Array(await (await this.dumpTar('pgdata', 'none')).arrayBuffer())
    await super.closeFs()
  }
}

async function slim(pg: PGlite) {
  const statements = [
    'UPDATE pg_database SET datistemplate = false',
    'DROP DATABASE template0',
    'DROP DATABASE template1',
    // Their files aren't shipped. Without these rows, asking for one gives a plain error.
    "DELETE FROM pg_collation WHERE collprovider = 'i'",
    'DELETE FROM pg_conversion',
    // Postgres's comments and statistics on its own objects, which are numbered below 16384.
    'DELETE FROM pg_description WHERE objoid < 16384',
    'DELETE FROM pg_statistic WHERE starelid < 16384',
    'VACUUM (FULL, FREEZE)',
    'SELECT pg_switch_wal()',
    'CHECKPOINT',
    'SELECT pg_switch_wal()',
    'CHECKPOINT',
  ]
  for (const statement of statements) await pg.exec(statement)

  const settings = `${PGlite.paths.PGDATA}/postgresql.conf`
  const { FS } = pg.Module
  FS.writeFile(settings, FS.readFile(settings, { encoding: 'utf8' }).replace(/^\s*#.*\n/gm, ''))
}
