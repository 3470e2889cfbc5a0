import type { Postgres } from './database.ts'
import type { Assets, Reply } from './messages.ts'
import { createPostgres } from './postgres.ts'

/** Browsers compile each function of the engine when it first runs. This runs those that most calls need. */
const WARM_UP = `
  SELECT json_agg(name ORDER BY ts_rank(search_document(m), q)) FROM monsters m
  JOIN subcategories USING (subcategory_id), websearch_to_tsquery('english', $1) q WHERE monster_id = 1`

/** The worker would read a relative address as relative to its own script. */
const locate = (part: Assets[keyof Assets]) => ({ ...part, url: new URL(part.url, document.baseURI).href })

/** The download waits for `allowed`. */
export function startBrowserPostgres({ wasm, files, snapshot }: Assets, allowed: Promise<void>): Postgres {
  const assets = { wasm: locate(wasm), files: locate(files), snapshot: locate(snapshot) }
  const db = createPostgres({
    load: () => allowed.then(() => ({ assets })),
    spawn(onReply, onCrash) {
      const worker = new Worker(new URL('./postgres-worker.ts', import.meta.url), { type: 'module' })
      worker.onmessage = (event: MessageEvent<Reply>) => onReply(event.data)
      worker.onerror = (event) => onCrash(event.message || 'its script did not load')
      return { post: (request) => worker.postMessage(request), end: () => worker.terminate() }
    },
  })

  const unsubscribe = db.subscribe(() => {
    if (db.state.status.is !== 'ready') return
    unsubscribe()
    // Late enough that a call which was waiting for the start has been answered and drawn.
    setTimeout(() => db.query(WARM_UP, ['warm']).catch(() => {}), 500)
  })
  return db
}
