import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { toCatalog, type Catalog } from '../dataset/catalog.ts'
import { DATABASE_CONFIG } from '../dataset/database-config.ts'
import type { Dataset } from '../dataset/monster.ts'
import { toSetup } from '../dataset/rows.ts'
import type { Download } from '../db/messages.ts'
import type { TableInfo } from '../db/tables.ts'
import { cached } from './cache.ts'
import { mustMatch } from './patch.ts'

const PGLITE = dirname(createRequire(import.meta.url).resolve('@electric-sql/pglite'))

/** The files of Postgres's installation folder that are never read. */
const UNUSED = [
  // ICU's tables.
  /^.*\/icu\/.*/gm,
  // Files for compiling extensions.
  /^.*\/pgxs\/.*/gm,
  // Libraries for encoding conversions and replication.
  /^.*\/(?!plpgsql|dict_snowball)\w+\.so$/gm,
  // Files for initdb.
  /^.*share\/postgresql\/[^/\n]+\.(?:bki|sql|sample|txt)$/gm,
]

/** An entry in the list of bundled files, in PGlite's loader. */
const FILE_ENTRY = /filename"?: ?"([^"]+)", ?"?start"?: ?([\de]+), ?"?end"?: ?([\de]+)/g

const ZSTD_LEVEL = 19

interface BuiltAssets {
  catalog: Catalog
  /** The compressed files in the cache. */
  paths: Record<keyof Download, string>
}

export async function buildAssets(dataset: Dataset, level = ZSTD_LEVEL): Promise<BuiltAssets> {
  const setup = toSetup(dataset.monsters)
  const version = await readFile(join(PGLITE, '../package.json'))
  const sources = (...paths: string[]) => Promise.all(paths.map((path) => readFile(new URL(path, import.meta.url))))
  const snapshotCode = await sources(
    '../db/run-setup.ts',
    '../db/settings.ts',
    '../db/snapshot.ts',
    '../db/statements.ts',
    '../db/tables.ts',
  )

  const [engine, data] = await Promise.all([
    cached('engine', [version, UNUSED.join(), `zstd ${level}`], async () => ({
      wasm: await compress(await readFile(join(PGLITE, 'pglite.wasm')), level),
      files: await compress(await usedFiles(), level),
    })),
    cached('data', [version, JSON.stringify([DATABASE_CONFIG, setup]), `zstd ${level}`, ...snapshotCode], async () => {
      const { buildSnapshot } = await import('../db/snapshot.ts')
      const { snapshot, tables } = await buildSnapshot(DATABASE_CONFIG, setup)
      return { snapshot: await compress(snapshot, level), tables: JSON.stringify(tables) }
    }),
  ])

  const tables = JSON.parse(await readFile(join(data, 'tables'), 'utf8')) as TableInfo[]
  return {
    catalog: toCatalog(dataset, tables),
    paths: { wasm: join(engine, 'wasm'), files: join(engine, 'files'), snapshot: join(data, 'snapshot') },
  }
}

async function compress(bytes: Uint8Array, level: number): Promise<Uint8Array> {
  const { Zstd } = await import('@hpcc-js/wasm-zstd')
  return (await Zstd.load()).compress(bytes, level)
}

/** PGlite finds each file by its offset in the bundle, so unused files are zeroed, not removed. Zeros compress well. */
async function usedFiles(): Promise<Uint8Array> {
  const bundle = await readFile(join(PGLITE, 'pglite.data'))
  const loader = await readFile(join(PGLITE, 'pglite.js'), 'utf8')
  const entries = mustMatch(loader, FILE_ENTRY, "PGlite's loader")
  const names = entries.map(([, name]) => name).join('\n')
  const unused = new Set(
    UNUSED.flatMap((pattern) => mustMatch(names, pattern, "PGlite's file list").map(([name]) => name)),
  )
  for (const [, name, start, end] of entries) {
    if (unused.has(name!)) bundle.fill(0, Number(start), Number(end))
  }
  return bundle
}
