import { assets } from 'virtual:data'
import { DATABASE_CONFIG } from '../dataset/database-config.ts'
import { startNodePostgres } from '../db/node.ts'

/** The build puts every script in one folder, with the engine and the snapshot under it. */
const inBuildFolder = (path: string) => new URL(path, import.meta.url)

export const startBundledPostgres = (config = DATABASE_CONFIG) =>
  startNodePostgres(
    {
      wasm: inBuildFolder(assets.wasm.url),
      files: inBuildFolder(assets.files.url),
      snapshot: inBuildFolder(assets.snapshot.url),
      worker: inBuildFolder('postgres-worker.js'),
    },
    config,
  )
