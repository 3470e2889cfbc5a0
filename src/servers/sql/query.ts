import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { DatabaseError, LIMITS, type Database } from '../../db/database.ts'
import { refuse, reportProgress } from '../results.ts'
import { traced } from '../trace.ts'

const CUT = `${LIMITS.rows} rows or ${LIMITS.resultBytes / 1000} kB`
const SECONDS = LIMITS.statementMs / 1000
const TOO_LONG = `must be at most ${LIMITS.sqlBytes / 1000} kB`

export const registerQuery = (server: McpServer, db: Database, examples: object[], naive: boolean) =>
  server.registerTool(
    'query',
    {
      title: 'Run SQL',
      description: naive
        ? 'Run a read-only SQL query.'
        : 'Run one read-only PostgreSQL statement. The resources describe the tables. Each cell comes back as text or ' +
          `null. A result is cut at ${CUT}, and a statement is ended after ${SECONDS} s.`,
      inputSchema: z.strictObject({
        sql: z
          .string({ error: 'must be SQL, as text' })
          // Not a `maxLength`: llama.cpp can't turn one this large into a grammar, and then guides none of the calls.
          .refine((sql) => new TextEncoder().encode(sql).length <= LIMITS.sqlBytes, TOO_LONG)
          .meta({ description: 'The statement to run.', contentMediaType: 'application/sql' }),
        reason: z
          .string()
          .max(200, 'must be at most 200 characters')
          .optional()
          .describe('Why you are calling. Only logged.'),
      }),
      outputSchema: z.object({
        columns: z.array(z.object({ name: z.string(), type: z.string() })),
        rows: z.array(z.array(z.string().nullable())),
        truncated: z.boolean(),
        note: z.string().optional(),
      }),
      // The naive server makes the same promise, and breaks it: annotations are only hints.
      annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
      _meta: { 'mcp-playground/examples': examples },
    },
    async ({ sql }, ctx) => {
      let seconds = 0
      const ticking = setInterval(
        () => reportProgress(ctx, { progress: ++seconds, message: `No result after ${seconds} s` }),
        1000,
      )
      try {
        const table = await traced(db, ctx).readOnly(sql)
        const note = `Cut at ${CUT}. Narrow it with WHERE, LIMIT and OFFSET, fewer columns, or left(column, 200).`
        const structuredContent = { ...table, ...(table.truncated && { note }) }
        return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent }
      } catch (error) {
        if (!(error instanceof DatabaseError)) throw error
        return refuse(error.kind === 'sql' ? 'sql_error' : error.kind, explain(error))
      } finally {
        clearInterval(ticking)
      }
    },
  )

/** The caller wrote the SQL, so it needs Postgres's own error message to fix it. */
function explain({ message, details: { code, position, detail, hint } }: DatabaseError) {
  const parts = { Position: position, Detail: detail, Hint: hint, SQLSTATE: code }
  const lines = Object.entries(parts).flatMap(([label, value]) => (value ? [`${label}: ${value}`] : []))
  // Postgres quotes the value at fault, which may be of any size.
  return [message, ...lines].map((line) => line.slice(0, 2_000)).join('\n')
}
