// Hands each handler a database that is bound to the caller's tenant. Let Postgres's row-level security do the
// filtering, so that a tool that forgets a WHERE leaks nothing.
import type { Server, ServerContext } from '@modelcontextprotocol/server'

type Middleware = Parameters<Server['use']>[1]

/** The tenant is `authInfo.extra.tenant`. `bind` gets none for a guest, who must then see no tenant's rows. */
export const scopeToTenant =
  (bind: (tenant: string | undefined) => unknown): Middleware =>
  async (request, ctx, next) => {
    const tenant = ctx.http?.authInfo?.extra?.tenant
    return next(request, Object.assign(ctx, { db: await bind(typeof tenant === 'string' ? tenant : undefined) }))
  }

/** What `bind` gave for this request, or undefined if it did not pass the guard. */
export const scopedDb = <Db>(ctx: ServerContext) => (ctx as { db?: Db }).db
