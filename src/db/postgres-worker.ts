import type { Request } from './messages.ts'
import { serve } from './serve.ts'

// PGlite's script loads late, beside the engine, so that this one is small enough to be running by then.
const handle = serve(
  (reply) => self.postMessage(reply),
  async () => (await import('./session.ts')).createSession(),
)

// Safari can run a worker's script again when a later script imports from it. The first handler has to stay.
self.onmessage ??= (event: MessageEvent<Request>) => handle(event.data)
