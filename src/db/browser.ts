import type { DatabaseConfig } from './config.ts'
import type { Postgres } from './engine.ts'
import type { Assets, Reply } from './messages.ts'
import { createPostgres } from './postgres.ts'

/** Makes the URL absolute, because the worker would resolve it against its own script instead of the page. */
const absolute = (part: Assets[keyof Assets]) => ({ ...part, url: new URL(part.url, document.baseURI).href })

/**
 * Starts Postgres in a web worker. The engine's download begins when `allowed` resolves. With `bootAhead`, the worker's
 * own script loads meanwhile.
 */
export function startBrowserPostgres(
  { wasm, files, snapshot }: Assets,
  config: DatabaseConfig,
  allowed: Promise<void>,
  { bootAhead = true } = {},
): Postgres {
  const assets = { wasm: absolute(wasm), files: absolute(files), snapshot: absolute(snapshot) }
  const db = createPostgres(config, {
    load: () => allowed.then(() => ({ assets })),
    spawn(onReply, onCrash) {
      function boot() {
        const worker = new Worker(new URL('./postgres-worker.ts', import.meta.url), { type: 'module' })
        worker.onmessage = (event: MessageEvent<Reply>) => onReply(event.data)
        worker.onerror = (event) => onCrash(event.message || 'its script did not load')
        return worker
      }
      let worker = bootAhead ? boot() : undefined
      return { post: (request) => (worker ??= boot()).postMessage(request), end: () => worker?.terminate() }
    },
  })

  const { warmUp } = config
  if (!warmUp) return db
  const unsubscribe = db.subscribe(() => {
    if (db.state.status.is !== 'ready') return
    unsubscribe()
    // The delay lets a call that was waiting for Postgres be answered and rendered first.
    setTimeout(() => db.query(warmUp.sql, warmUp.params).catch(() => {}), 500)
  })
  return db
}
