import type { Postgres } from './database.ts'
import { downloadEngine, type Assets } from './download.ts'
import type { Reply } from './messages.ts'
import { createPostgres } from './postgres.ts'

export function startBrowserPostgres(assets: Assets): Postgres {
  return createPostgres({
    load: (onProgress) => downloadEngine(assets, onProgress),
    spawn(onReply, onCrash) {
      const worker = new Worker(new URL('./postgres-worker.ts', import.meta.url), { type: 'module' })
      worker.onmessage = (event: MessageEvent<Reply>) => onReply(event.data)
      worker.onerror = (event) => onCrash(event.message || 'its script did not load')
      return { post: (request) => worker.postMessage(request), end: () => worker.terminate() }
    },
  })
}
