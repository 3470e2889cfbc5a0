import { z } from 'zod'
import type { Catalog } from '../../dataset/catalog.ts'
import { DatabaseError, LIMITS } from '../../db/database.ts'
import { reason } from '../toolkit/inputs.ts'
import { answer, defineTool, READS, refuse } from '../toolkit/tool.ts'
import { sqlExamples } from './examples.ts'

const CUT = `${LIMITS.rows} rows or ${LIMITS.resultBytes / 1000} kB`
const SECONDS = LIMITS.statementMs / 1000
const TOO_LONG = `must be at most ${LIMITS.sqlBytes / 1000} kB`

export const query = (catalog: Catalog, naive: boolean) =>
  defineTool({
    name: 'query',
    title: 'Run SQL',
    description: naive
      ? 'Run a read-only SQL query.'
      : 'Run one read-only PostgreSQL statement. The resources describe the tables. Each cell comes back as text or ' +
        `null. A result is cut at ${CUT}, and a statement is ended after ${SECONDS} s.`,
    input: z.strictObject({
      sql: z
        .string({ error: 'must be SQL, as text' })
        .max(LIMITS.sqlBytes, { error: TOO_LONG, abort: true })
        .refine((sql) => new TextEncoder().encode(sql).length <= LIMITS.sqlBytes, TOO_LONG)
        .meta({ description: 'The statement to run.', contentMediaType: 'application/sql' }),
      reason,
    }),
    output: z.object({
      columns: z.array(z.object({ name: z.string(), type: z.string() })),
      rows: z.array(z.array(z.string().nullable())),
      truncated: z.boolean(),
      note: z.string().optional(),
    }),
    // The naive server makes the same promise, and breaks it: annotations are only hints.
    annotations: READS,
    examples: sqlExamples(catalog, naive),

    async run({ sql }, { db, progress }) {
      let seconds = 0
      const ticking = setInterval(() => progress(++seconds, undefined, `No result after ${seconds} s`), 1000)
      try {
        const table = await db.readOnly(sql)
        const note = `Cut at ${CUT}. Narrow it with WHERE, LIMIT and OFFSET, fewer columns, or left(column, 200).`
        return answer(table.truncated ? { ...table, note } : table)
      } catch (error) {
        if (!(error instanceof DatabaseError)) throw error
        return refuse(error.kind === 'sql' ? 'sql_error' : error.kind, explain(error))
      } finally {
        clearInterval(ticking)
      }
    },
  })

/** The caller wrote the SQL, so it needs Postgres's own error message to fix it. */
function explain({ message, details: { code, position, detail, hint } }: DatabaseError) {
  const parts = { Position: position, Detail: detail, Hint: hint, SQLSTATE: code }
  const lines = Object.entries(parts).flatMap(([label, value]) => (value ? [`${label}: ${value}`] : []))
  // Postgres quotes the value at fault, which may be of any size.
  return [message, ...lines].map((line) => line.slice(0, 2_000)).join('\n')
}
