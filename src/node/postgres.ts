import { readFile } from 'node:fs/promises'
import { promisify } from 'node:util'
import { Worker } from 'node:worker_threads'
import { gunzip } from 'node:zlib'
import type { Postgres } from '../db/database.ts'
import type { Engine, Platform } from '../db/messages.ts'
import { createPostgres } from '../db/postgres.ts'

/** The gzipped parts of the engine, and `postgres-worker.ts` as JavaScript. */
export type EnginePaths = Record<keyof Engine | 'worker', string | URL>

export function startNodePostgres(paths: EnginePaths): Postgres {
  const unpack = async (path: string | URL) => promisify(gunzip)(await readFile(path), { chunkSize: 2 ** 20 })

  return createPostgres({
    async load() {
      const [wasm, files, snapshot] = await Promise.all([
        unpack(paths.wasm).then((bytes) => WebAssembly.compile(bytes)),
        unpack(paths.files),
        unpack(paths.snapshot),
      ])
      return { wasm, files, snapshot }
    },
    spawn: spawnThread(paths.worker),
  })
}

export function spawnThread(script: string | URL): Platform['spawn'] {
  return (onReply, onCrash) => {
    // The worker is plain JavaScript, and a loader inherited from this process would slow each restart.
    const worker = new Worker(script, { execArgv: [] })
    worker.on('message', onReply)
    worker.on('error', (error) => onCrash(error.message))
    worker.on('exit', () => onCrash('its thread ended'))
    return { post: (request) => worker.postMessage(request), end: () => worker.terminate() }
  }
}
