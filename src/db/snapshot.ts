import { MemoryFS, PGlite } from '@electric-sql/pglite'
import type { DatabaseConfig, DatabaseSetup } from './config.ts'
import { runSetup } from './run-setup.ts'
import { startParams } from './settings.ts'
import { REVOKE_UNSAFE_PRIVILEGES } from './statements.ts'
import { readTables, type TableInfo } from './tables.ts'

/** Runs initdb and loads the data once, at build time, so that no visitor has to. Returns a tar of the data folder. */
export async function buildSnapshot(
  { searchPath }: DatabaseConfig,
  setup: DatabaseSetup,
): Promise<{ snapshot: Uint8Array; tables: TableInfo[] }> {
  const fs = new DumpOnCloseFS()
  const pg = await PGlite.create({
    fs,
    startParams: startParams(searchPath),
    // The built-in locale sorts by code point on every machine, and needs none of ICU's data.
    initDbStartParams: ['--wal-segsize=1', '--locale-provider=builtin', '--builtin-locale=C.UTF-8'],
  })
  let tables: TableInfo[]
  try {
    await runSetup(setup, (sql, params) => (params ? pg.query(sql, params) : pg.exec(sql)))
    await pg.exec(REVOKE_UNSAFE_PRIVILEGES)
    tables = await readTables({
      query: async <Row>(sql: string, params?: unknown[]) => (await pg.query<Row>(sql, params)).rows,
    })
    await shrink(pg)
  } finally {
    await pg.close()
  }
  return { snapshot: fs.tar, tables }
}

/** Takes the tar after Postgres has shut down, so that no start has to recover as if from a crash. */
class DumpOnCloseFS extends MemoryFS {
  tar = new Uint8Array()

  override async closeFs() {
    this.tar = new Uint8Array(await (await this.dumpTar('pgdata', 'none')).arrayBuffer())
    await super.closeFs()
  }
}

/** Removes what the playground never uses, to make the snapshot a smaller download. */
async function shrink(pg: PGlite) {
  const statements = [
    'UPDATE pg_database SET datistemplate = false',
    'DROP DATABASE template0',
    'DROP DATABASE template1',
    // The files for ICU collations and encoding conversions aren't shipped.
    // Without these rows, using one is a plain error.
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
