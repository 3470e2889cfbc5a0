import { readFile } from 'node:fs/promises'
import type { Plugin, ResolvedConfig } from 'vite'
import { loadDataset } from '../dataset/load.ts'
import type { Dataset } from '../dataset/monster.ts'
import { buildAssets } from './assets.ts'
import { fingerprint } from './cache.ts'
import { virtualModule } from './virtual-module.ts'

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
      worker: { format: 'es', plugins: () => [withoutPGliteAssets] },
    }),
    async configResolved(resolved) {
      config = resolved
      // Any later, and a fault in the data is reported once for each module that needs it.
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

async function load({ logger }: ResolvedConfig) {
  const dataset = await loadDataset(process.env.DATASET).catch((error: Error) => {
    // The message names the file and field. Vite prints the stack, which would bury it.
    throw Object.assign(error, { stack: error.message })
  })
  logger.info(`Data set: ${dataset.about.title}, ${dataset.monsters.length} monsters. ${dataset.about.credit}`)
  if (dataset.about.notice) logger.warn(dataset.about.notice)
  return dataset
}

async function prepare(dataset: Dataset) {
  const { catalog, paths } = await buildAssets(dataset)
  const files = new Map<string, string | Uint8Array>()
  if (dataset.licence !== undefined) files.set(LICENCE, dataset.licence)

  async function ship(part: keyof typeof paths) {
    const packed = await readFile(paths[part])
    // Hosts leave `.bin` alone. The address is relative to the page, so any base path works.
    const url = `assets/postgres-${part}-${fingerprint(packed)}.bin`
    files.set(url, packed)
    return { url, bytes: packed.length }
  }
  const assets = { wasm: await ship('wasm'), files: await ship('files'), snapshot: await ship('snapshot') }
  return { catalog, assets, files }
}

/** PGlite names its own copies of the engine, 16 MB that Vite would ship and nobody would fetch. */
const withoutPGliteAssets: Plugin = {
  name: 'without-pglite-assets',
  enforce: 'pre',
  // Its paths for Node and its `eval` are never reached in a page, so warnings about them would only alarm.
  onLog: (_level, log) => !log.message.includes('@electric-sql/pglite'),
  transform: {
    filter: { id: /@electric-sql\/pglite\// },
    handler: (code) => ({
      code: code.replace(/new URL\(("[./]*\w+\.(?:wasm|data)"),import\.meta\.url\)/g, 'new URL($1,self.location.href)'),
      map: null,
    }),
  },
}
