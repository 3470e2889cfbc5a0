import { parse, protocol, type PGlite } from '@electric-sql/pglite'
import { runScript } from './wire-protocol.ts'

const { serialize } = protocol
const MAX_KEPT = 100

export type PreparedStatements = ReturnType<typeof createPreparedStatements>

/**
 * Runs a server's SQL. Planning a query on small tables takes longer than running it, so statements that have
 * parameters stay prepared, and Postgres can reuse their plans. Results are never kept.
 */
export function createPreparedStatements(pg: PGlite) {
  const kept = new Map<string, { name: string; types: number[] }>()
  let lastId = 0

  async function prepare(sql: string, name: string) {
    await pg.execProtocolStream(serialize.parse({ name, text: sql }))
    const description = await pg.execProtocolStream(serialize.describe({ type: 'S', name }))
    const statement = { name, types: parse.parseDescribeStatementResults(description) }
    if (name) kept.set(sql, statement)
    return statement
  }

  const toText = (value: unknown, type = 0) =>
    value === null || value === undefined ? null : (pg.serializers[type] ?? String)(value)

  async function query(sql: string, params: unknown[] = []) {
    if (kept.size >= MAX_KEPT) await clear()
    try {
      // The statement with no name lasts only until the next one.
      const { name, types } = kept.get(sql) ?? (await prepare(sql, params.length > 0 ? `server_${++lastId}` : ''))
      const values = params.map((value, index) => toText(value, types[index]))
      await pg.execProtocolStream(serialize.bind({ statement: name, values }))
      const columns = await pg.execProtocolStream(serialize.describe({ type: 'P' }))
      const rows = await pg.execProtocolStream(serialize.execute({}))
      return parse.parseResults([...columns, ...rows], pg.parsers)[0]!.rows
    } finally {
      await pg.execProtocolStream(serialize.sync())
    }
  }

  async function clear() {
    kept.clear()
    await runScript(pg, 'DEALLOCATE ALL')
  }

  return { query, clear }
}
