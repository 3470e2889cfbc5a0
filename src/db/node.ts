import { readFile } from 'node:fs/promises'
import { Worker } from 'node:worker_threads'
import type { DatabaseConfig } from './config.ts'
import type { Postgres } from './engine.ts'
import type { Download, Platform } from './messages.ts'
import { createPostgres } from './postgres.ts'

/** The compressed parts of the engine, and `node-worker.ts` compiled to JavaScript. */
type EnginePaths = Record<keyof Download | 'worker', string | URL>

export function startNodePostgres(paths: EnginePaths, config: DatabaseConfig): Postgres {
  return createPostgres(config, { load: () => readEngine(paths), spawn: spawnThread(paths.worker) })
}

async function readEngine(paths: Omit<EnginePaths, 'worker'>): Promise<Download> {
  const [wasm, files, snapshot] = await Promise.all([
    readFile(paths.wasm),
    readFile(paths.files),
    readFile(paths.snapshot),
  ])
  return { wasm, files, snapshot }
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
