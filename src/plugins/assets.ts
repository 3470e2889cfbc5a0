import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { Dataset } from '../dataset/monster.ts'
import type { Catalog, TableInfo } from '../db/catalog.ts'
import type { Download } from '../db/messages.ts'
import { toRows } from '../db/rows.ts'
import { cached } from './cache.ts'

const PGLITE = dirname(createRequire(import.meta.url).resolve('@electric-sql/pglite'))

/** Encoding conversions, ICU's tables, replication, and what only initdb or a C compiler reads. */
const UNUSED = /\/icu\/|\/pgxs\/|\/(?!plpgsql|dict_snowball)\w+\.so$|share\/postgresql\/[^/]+\.(bki|sql|sample|txt)$/

const LEVEL = 19

interface BuiltAssets {
  catalog: Catalog
  /** Packed files in the cache. */
  paths: Record<keyof Download, string>
}

export async function buildAssets(dataset: Dataset, level = LEVEL): Promise<BuiltAssets> {
  const rows = toRows(dataset.monsters)
  const version = await readFile(join(PGLITE, '../package.json'))
  const sources = (...paths: string[]) => Promise.all(paths.map((path) => readFile(new URL(path, import.meta.url))))
  const recipe = await sources('../db/schema.ts', '../db/settings.ts', '../db/snapshot.ts', '../db/tables.ts')

  const [engine, data] = await Promise.all([
    cached('engine', [version, UNUSED.source, `zstd ${level}`], async () => ({
      wasm: await pack(await readFile(join(PGLITE, 'pglite.wasm')), level),
      files: await pack(await usedFiles(), level),
    })),
    cached('data', [version, JSON.stringify(rows), `zstd ${level}`, ...recipe], async () => {
      const { buildSnapshot } = await import('../db/snapshot.ts')
      const { snapshot, tables } = await buildSnapshot(rows)
      return { snapshot: await pack(snapshot, level), tables: JSON.stringify(tables) }
    }),
  ])

  const tables = JSON.parse(await readFile(join(data, 'tables'), 'utf8')) as TableInfo[]
  return {
    catalog: toCatalog(dataset, tables),
    paths: { wasm: join(engine, 'wasm'), files: join(engine, 'files'), snapshot: join(data, 'snapshot') },
  }
}

async function pack(bytes: Uint8Array, level: number): Promise<Uint8Array> {
  const { Zstd } = await import('@hpcc-js/wasm-zstd')
  return (await Zstd.load()).compress(bytes, level)
}

/** PGlite knows each file by its offset in the bundle, so unused ones become zeros, which pack to nothing. */
async function usedFiles(): Promise<Uint8Array> {
  const bundle = await readFile(join(PGLITE, 'pglite.data'))
  const loader = await readFile(join(PGLITE, 'pglite.js'), 'utf8')
  for (const [, name, start, end] of loader.matchAll(
    /filename"?: ?"([^"]+)", ?"?start"?: ?([\de]+), ?"?end"?: ?([\de]+)/g,
  )) {
    if (UNUSED.test(name!)) bundle.fill(0, Number(start), Number(end))
  }
  return bundle
}

function toCatalog({ about, licence, monsters }: Dataset, tables: TableInfo[]): Catalog {
  const distinct = (field: 'category' | 'habitat' | 'rarity') =>
    [...new Set(monsters.map((monster) => monster[field]))].sort()
  return {
    about,
    hasLicence: licence !== undefined,
    categories: distinct('category'),
    habitats: distinct('habitat'),
    rarities: distinct('rarity'),
    monsters: monsters.map(({ name, category, habitat, biome, rarity }) => ({
      name,
      category,
      habitat,
      biome,
      rarity,
    })),
    tables,
  }
}
