import { assets } from 'virtual:data'
import { startNodePostgres } from '../db/node.ts'

/** The build puts every script in one folder, with the engine and the snapshot under it. */
const beside = (path: string) => new URL(path, import.meta.url)

export const startBundledPostgres = () =>
  startNodePostgres({
    wasm: beside(assets.wasm.url),
    files: beside(assets.files.url),
    snapshot: beside(assets.snapshot.url),
    worker: beside('postgres-worker.js'),
  })
