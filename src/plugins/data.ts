import { readFile } from 'node:fs/promises'
import { createLogger, type Plugin, type ResolvedConfig } from 'vite'
import { loadDataset } from '../dataset/load.ts'
import type { Dataset } from '../dataset/monster.ts'
import { buildAssets } from './assets.ts'
import { fingerprint } from './cache.ts'
import { virtualModule } from './virtual-module.ts'
import { withoutPGliteAssets } from './without-pglite-assets.ts'

const LICENCE = 'dataset-licence.txt'

/** Builds the database from DATASET, ships it with its engine and licence, and describes it in `virtual:data`. */
export function dataPlugin(): Plugin {
  let config: ResolvedConfig
  let prepared: ReturnType<typeof prepare> | undefined
  let loaded: Promise<Dataset> | undefined
  const dataset = () => (loaded ??= load(config))
  const site = () => (prepared ??= dataset().then(prepare))

  return {
    ...virtualModule('data', async () => {
      const { catalog, assets } = await site()
      return `export const catalog = ${JSON.stringify(catalog)}\nexport const assets = ${JSON.stringify(assets)}`
    }),
    api: { dataset },
    config: () => ({
      optimizeDeps: { exclude: ['@electric-sql/pglite'] },
      worker: { format: 'es', plugins: () => [withoutPGliteAssets()] },
    }),
    async configResolved(resolved) {
      config = resolved
      // Load the data now. In a later hook, a fault in it would be reported once for each module that needs it.
      if (config.command === 'build') await dataset()
    },
    async generateBundle() {
      for (const [fileName, source] of (await site()).files) this.emitFile({ type: 'asset', fileName, source })
    },
    configureServer(server) {
      server.middlewares.use((request, response, next) => {
        const path = request.url?.slice(server.config.base.length) ?? ''
        if (path !== LICENCE && !path.endsWith('.bin')) return next()
        site().then(({ files }) => {
          if (!files.has(path)) return next()
          response.setHeader(
            'content-type',
            path === LICENCE ? 'text/plain; charset=utf-8' : 'application/octet-stream',
          )
          response.end(files.get(path))
        }, next)
      })
    },
  }
}

async function load({ inlineConfig }: ResolvedConfig) {
  const dataset = await loadDataset(process.env.DATASET).catch((error: Error) => {
    // The message names the file and field. Vite prints the stack, which would bury it.
    throw Object.assign(error, { stack: error.message })
  })
  // The site's config hides Vite's own progress. This line still shows, unless --logLevel hides it.
  const logger = createLogger(inlineConfig.logLevel)
  logger.info(`Data set: ${dataset.about.title}, ${dataset.monsters.length} monsters. ${dataset.about.credit}`)
  if (dataset.about.notice) logger.warn(dataset.about.notice)
  return dataset
}

async function prepare(dataset: Dataset) {
  const { catalog, paths } = await buildAssets(dataset)
  const files = new Map<string, string | Uint8Array>()
  if (dataset.licence !== undefined) files.set(LICENCE, dataset.licence)

  async function addFile(part: keyof typeof paths) {
    const compressed = await readFile(paths[part])
    // Static hosts serve `.bin` files unchanged. The URL is relative to the page, so any base path works.
    const url = `assets/postgres-${part}-${fingerprint(compressed)}.bin`
    files.set(url, compressed)
    return { url, bytes: compressed.length }
  }
  const assets = { wasm: await addFile('wasm'), files: await addFile('files'), snapshot: await addFile('snapshot') }
  return { catalog, assets, files }
}
