import type { Database, QueryOptions } from '../../db/database.ts'

export interface Span {
  kind: 'guard' | 'tool' | 'query'
  name: string
  /** Since the call began. */
  startMs: number
  /** With all that ran inside it. */
  durationMs: number
  /** The code of the refusal or error that passed through it. */
  failure?: string
  sql?: string
  rows?: number
}

export type Trace = ReturnType<typeof createTrace>

export function createTrace() {
  const began = performance.now()
  const spans: Span[] = []
  const elapsed = () => Math.round((performance.now() - began) * 1000) / 1000

  async function span<T>(
    start: Pick<Span, 'kind' | 'name' | 'sql'>,
    work: () => T | Promise<T>,
    describe: (result: T) => Pick<Span, 'failure' | 'rows'>,
  ) {
    const current: Span = { ...start, startMs: elapsed(), durationMs: 0 }
    spans.push(current)
    try {
      const result = await work()
      Object.assign(current, describe(result))
      return result
    } catch (error) {
      current.failure = 'error'
      throw error
    } finally {
      current.durationMs = Math.round((elapsed() - current.startMs) * 1000) / 1000
    }
  }

  return { spans, span, elapsed }
}

const SQL_KEPT = 2_000

/** Gives each query a span, and ends it when the call is cancelled. Parameters stay out: they may be personal. */
export function traced(db: Database, trace: Trace, caller: Pick<QueryOptions, 'signal' | 'client'>): Database {
  const run = <T extends unknown[] | { rows: unknown[] }>(name: string, sql: string, work: () => Promise<T>) =>
    trace.span({ kind: 'query', name, sql: sql.slice(0, SQL_KEPT) }, work, (result) => ({
      rows: (Array.isArray(result) ? result : result.rows).length,
    }))
  const cancellable = (options?: QueryOptions) => ({ ...options, ...caller })
  return {
    query: (sql, params, options) => run('query', sql, () => db.query(sql, params, cancellable(options))),
    write: (sql, params, options) => run('write', sql, () => db.write(sql, params, cancellable(options))),
    readOnly: (sql, options) => run("caller's SQL", sql, () => db.readOnly(sql, cancellable(options))),
  }
}
