import { downloadEngine } from './download.ts'
import { failure } from './failure.ts'
import type { Assets, Engine, Reply, Request } from './messages.ts'
import type { createSession } from './session.ts'

/** A worker's handler of requests. It downloads the engine itself, so that a busy page can't hold the start up. */
export function serve(post: (reply: Reply) => void, openSession: () => Promise<ReturnType<typeof createSession>>) {
  let session: ReturnType<typeof openSession> | undefined

  async function obtain(source: Engine | { assets: Assets }): Promise<Engine> {
    if (!('assets' in source)) return source
    return downloadEngine(source.assets, (received, total) => post({ status: { is: 'loading', received, total } }))
  }

  async function handle(request: Request): Promise<Reply> {
    session ??= openSession()
    if (request.do !== 'start') return (await session)(request)
    const [answer, engine] = await Promise.all([session, obtain(request.engine)])
    post({ status: { is: 'starting' } })
    return answer({ ...request, engine })
  }

  return (request: Request) =>
    void handle(request)
      .then(post)
      .catch((error: unknown) => post(failure(error)))
}
