import { catalog } from 'virtual:data'
import type { LiveSettings } from '../../host/live/providers.ts'
import { createPlayground, type Playground } from '../../playground/playground.ts'
import { interrupted } from '../command.ts'
import { startBundledPostgres } from '../postgres.ts'

/** Runs `run` on the built-in servers. Ctrl+C aborts its signal, and the model's key counts as a secret. */
export async function withPlayground<T>(
  live: LiveSettings | undefined,
  run: (playground: Playground, signal: AbortSignal) => Promise<T>,
) {
  const controller = new AbortController()
  void interrupted().then(() => controller.abort())
  const db = startBundledPostgres()
  try {
    const playground = createPlayground({ db, catalog })
    playground.wire.secrets.addToken(live?.apiKey)
    if (live) playground.wire.secrets.addUrl(new URL(live.baseUrl))
    return await run(playground, controller.signal)
  } finally {
    await db.close()
  }
}
