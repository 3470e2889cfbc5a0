// How a statement runs in PGlite: in a transaction of its own, under a role.
import { messages, type PGlite } from '@electric-sql/pglite'
import { DatabaseError, type Table } from './database.ts'
import type { LimitedRows } from './limited-rows.ts'
import { runScript, runStatement, toDatabaseError } from './wire-protocol.ts'

/**
 * PGlite's session always belongs to the superuser, so this revokes whatever could change the role inside a statement.
 * It also revokes whatever a rollback would not undo.
 */
export const REVOKE_UNSAFE_PRIVILEGES = `
REVOKE USAGE ON LANGUAGE plpgsql FROM PUBLIC;
REVOKE TEMPORARY ON DATABASE postgres FROM PUBLIC;
DO $$
DECLARE signature regprocedure;
BEGIN
  FOR signature IN SELECT oid FROM pg_proc
    WHERE proname ~ '^(set_config|setseed|lo_.*|loread|lowrite|pg_(try_)?advisory_.*|pg_logical_emit_message)$'
  LOOP
    EXECUTE format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', signature);
  END LOOP;
END $$;
`

export async function runServerSql(
  pg: PGlite,
  role: string,
  { type, sql, params, tenant = '' }: { type: string; sql: string; params?: unknown[]; tenant?: string },
): Promise<unknown[]> {
  const access = type === 'write' ? 'READ WRITE' : 'READ ONLY'
  try {
    await runScript(pg, `BEGIN ${access}; SET LOCAL ROLE ${role}; SET LOCAL app.tenant = ${literal(tenant)}`)
    const { rows } = await pg.query(sql, params)
    await runScript(pg, 'COMMIT')
    return rows
  } catch (error) {
    // If Postgres can roll back, it is healthy, and the fault lies with the statement or its parameters.
    await runScript(pg, 'ROLLBACK')
    throw error instanceof messages.DatabaseError ? toDatabaseError(error) : new DatabaseError('sql', String(error))
  }
}

/** Quotes text as an SQL string, because SET takes no parameters. */
const literal = (text: string) => `E'${text.replace(/['\\]/g, '$&$&').replaceAll('\0', '\\000')}'`

export const runReadOnly = (pg: PGlite, role: string, sql: string) =>
  runCallerSql(pg, async () => {
    await runScript(pg, `BEGIN READ ONLY; SET LOCAL ROLE ${role}`)
    return runStatement(pg, sql)
  })

/** Runs SQL that a caller wrote, then undoes whatever it did to the session. It throws only if Postgres crashed. */
export async function runCallerSql(pg: PGlite, run: () => Promise<LimitedRows>): Promise<Table | DatabaseError> {
  const outcome = await run().catch((error: unknown) => {
    if (error instanceof DatabaseError) return error
    throw error
  })
  try {
    await resetSession(pg)
    return outcome instanceof DatabaseError ? outcome : await toTable(pg, outcome)
  } catch (cause) {
    throw new Error('it no longer answers', { cause })
  }
}

/** This is also the health check: after a stack overflow, Postgres answers nothing, and `runScript` throws. */
async function resetSession(pg: PGlite) {
  await runScript(pg, 'ROLLBACK')
  await runScript(pg, 'DISCARD ALL')
  // In single-user mode, neither of those undoes a change of session user. A seed can't be unset, so it is replaced.
  await runScript(pg, `SET SESSION AUTHORIZATION postgres; SET seed = ${Math.random()}`)
}

async function toTable(pg: PGlite, { fields, rows, truncated }: LimitedRows): Promise<Table> {
  const ids = [...new Set(fields.map((field) => field.dataTypeID))]
  const names = await runScript(pg, `SELECT ${ids.map((id) => `format_type(${id}, NULL)`).join()}`)
  const columns = fields.map(({ name, dataTypeID }) => ({ name, type: names.rows[0]![ids.indexOf(dataTypeID)]! }))
  return { columns, rows, truncated }
}
