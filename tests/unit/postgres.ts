import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DATABASE_CONFIG } from '../../src/dataset/database-config.ts'
import { loadDataset } from '../../src/dataset/load.ts'
import type { Catalog } from '../../src/dataset/catalog.ts'
import type { Postgres } from '../../src/db/engine.ts'
import { buildAssets } from '../../src/plugins/assets.ts'
import { cached } from '../../src/plugins/cache.ts'
import { startNodePostgres } from '../../src/db/node.ts'

const SRC = join(import.meta.dirname, '../../src')

/** The real worker, snapshot and watchdog, ready to answer. Close it in `afterAll`. */
export async function startPostgres(config = DATABASE_CONFIG): Promise<{ db: Postgres; catalog: Catalog }> {
  const { catalog, paths } = await buildAssets(await loadDataset(process.env.DATASET))
  const db = startNodePostgres({ ...paths, worker: await bundleWorker() }, config)
  await db.query('SELECT 1')
  return { db, catalog }
}

/** Node 20 can't run TypeScript in a worker thread. */
export async function bundleWorker() {
  const entry = join(SRC, 'db/node-worker.ts')
  const sources = [entry, ...readdirSync(join(SRC, 'db')).map((file) => join(SRC, 'db', file))]
  const folder = await cached(
    'worker',
    sources.map((path) => readFileSync(path)),
    async () => {
      const { build } = await import('vite')
      const { output } = await build({ configFile: false, logLevel: 'error', build: { ssr: entry, write: false } })
      return { 'worker.mjs': output[0].code }
    },
  )
  return join(folder, 'worker.mjs')
}
