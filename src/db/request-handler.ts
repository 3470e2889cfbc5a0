import { downloadEngine } from './download.ts'
import { errorReply } from './error-reply.ts'
import type { Assets, Engine, Reply, Request } from './messages.ts'
import type { createSession } from './session.ts'

/**
 * Handles requests inside the worker.
 * The worker downloads the engine itself, so that a busy page can't delay the start.
 */
export function createRequestHandler(
  post: (reply: Reply) => void,
  openSession: () => Promise<ReturnType<typeof createSession>>,
) {
  let session: ReturnType<typeof openSession> | undefined

  async function getEngine(source: Engine | { assets: Assets }): Promise<Engine> {
    if (!('assets' in source)) return source
    return downloadEngine(source.assets, (received, total) => post({ status: { is: 'loading', received, total } }))
  }

  async function handle(request: Request): Promise<Reply> {
    session ??= openSession()
    if (request.type !== 'start') return (await session)(request)
    const [answer, engine] = await Promise.all([session, getEngine(request.engine)])
    post({ status: { is: 'starting' } })
    return answer({ ...request, engine })
  }

  return (request: Request) =>
    void handle(request)
      .then(post)
      .catch((error: unknown) => post(errorReply(error)))
}
