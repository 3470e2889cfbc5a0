import type { Request } from './messages.ts'
import { createRequestHandler } from './request-handler.ts'

// PGlite is imported lazily. That keeps this script small, so it can start the engine's download while PGlite loads.
const handle = createRequestHandler(
  (reply) => self.postMessage(reply),
  async () => (await import('./session.ts')).createSession(),
)

// Safari can run a worker's script again when a later script imports from it. Keep the first handler.
self.onmessage ??= (event: MessageEvent<Request>) => handle(event.data)
