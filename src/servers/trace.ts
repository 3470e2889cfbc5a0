// Gives each guard, handler and query a span in the entry that `logCalls` writes. Without it, nothing is recorded.
import type { McpServer, Server, ServerContext } from '@modelcontextprotocol/server'
import type { Database, QueryOptions } from '../db/database.ts'
import { codeOfResult, codeOfThrow, type Logged, type Span } from './middleware/log-calls.ts'

export type Middleware = Parameters<Server['use']>[1]
/** By name, outermost first. */
export type Guards = Record<string, Middleware>

const CALLS = ['tools/call', 'resources/read', 'prompts/get']
const SQL_KEPT = 2_000

/** Calls `server.server.use` for each guard and each method that needs guarding, with a span around each step. */
export function addGuards({ server }: McpServer, guards: Guards) {
  for (const [name, guard] of Object.entries(guards))
    for (const method of [...CALLS, 'tools/list', 'completion/complete'])
      server.use(method, (request, ctx, next) =>
        span(ctx, { kind: 'guard', name }, async () => guard(request, ctx, next), describeResult),
      )
  for (const method of CALLS)
    server.use(method, (request, ctx, next) => {
      const name = String(request.params?.name ?? request.params?.uri).slice(0, 64)
      return span(ctx, { kind: 'tool', name }, () => next(request, ctx), describeResult)
    })
}

const describeResult = (result: Parameters<typeof codeOfResult>[0]) => ({ failure: codeOfResult(result) })

/** Gives each query a span, and ends it when the call is cancelled. Parameters stay out: they may be personal. */
export function traced(db: Database, ctx: ServerContext): Database {
  const run = <T extends unknown[] | { rows: unknown[] }>(name: string, sql: string, work: () => Promise<T>) =>
    span(ctx, { kind: 'query', name, sql: sql.slice(0, SQL_KEPT) }, work, (result) => ({
      rows: (Array.isArray(result) ? result : result.rows).length,
    }))
  const caller = { signal: ctx.mcpReq.signal, client: ctx.sessionId ?? ctx.http?.authInfo?.token }
  const cancellable = (options?: QueryOptions) => ({ ...options, ...caller })
  return {
    query: (sql, params, options) => run('query', sql, () => db.query(sql, params, cancellable(options))),
    write: (sql, params, options) => run('write', sql, () => db.write(sql, params, cancellable(options))),
    readOnly: (sql, options) => run("caller's SQL", sql, () => db.readOnly(sql, cancellable(options))),
  }
}

async function span<T>(
  { trace }: Logged,
  start: Pick<Span, 'kind' | 'name' | 'sql'>,
  work: () => Promise<T>,
  describe: (result: T) => Pick<Span, 'failure' | 'rows'>,
) {
  if (!trace) return work()
  const current: Span = { ...start, startMs: trace.elapsed(), durationMs: 0 }
  trace.spans.push(current)
  try {
    const result = await work()
    Object.assign(current, describe(result))
    return result
  } catch (error) {
    current.failure = codeOfThrow(error)
    throw error
  } finally {
    current.durationMs = Math.round((trace.elapsed() - current.startMs) * 1000) / 1000
  }
}
