import { messages, type PGlite } from '@electric-sql/pglite'
import type { DatabaseConfig } from './config.ts'
import { DatabaseError, type Table } from './database.ts'
import { errorReply } from './error-reply.ts'
import type { LimitedRows } from './limited-rows.ts'
import { DEFAULT_MEMORY, explainMemoryError } from './memory.ts'
import type { Engine, Reply, Request, Statement } from './messages.ts'
import { writeAndCaptureChanges } from './row-changes.ts'
import { start } from './start.ts'
import { unpack } from './unpack.ts'
import { toDatabaseError, runScript, runStatement, SEVERAL_STATEMENTS } from './wire-protocol.ts'

/** The worker's side: one Postgres, answering one request at a time. */
export function createSession(): (request: Request<Engine>) => Promise<Reply> {
  let pg: PGlite
  let config: DatabaseConfig
  let memory = DEFAULT_MEMORY
  let heapAtStart = 0
  const runAsServer = (statement: Statement) => runServerSql(pg, config.roles.server, statement)

  async function answer(request: Request<Engine>): Promise<Reply> {
    switch (request.type) {
      case 'start': {
        const parts = await unpack(request.engine, request.restorePoint.snapshot)
        config = request.config
        memory = config.memory ?? DEFAULT_MEMORY
        pg = await start(parts, config.searchPath, memory)
        for (const statement of request.restorePoint.journal) await runAsServer(statement)
        heapAtStart = pg.Module.HEAPU8.length
        return { engine: { ...request.engine, wasm: parts.wasm } }
      }
      case 'query':
      case 'write':
        if (request.nondeterministic) return writeAndCaptureChanges(request, config.writableTables, runAsServer)
        return { value: await runAsServer(request) }
      case 'readOnly':
        return runCallerSql(pg, async () => {
          await runScript(pg, `BEGIN READ ONLY; SET LOCAL ROLE ${config.roles.caller}`)
          return runStatement(pg, request.sql)
        })
      case 'unguarded':
        return unguarded(pg, request.sql)
    }
  }

  return async (request) => {
    const reply = await answer(request).catch(errorReply)
    if (request.type === 'start') return reply
    const code = reply.error?.details.code
    const message = explainMemoryError(code, memory)
    if (message) return { ...reply, error: { kind: 'sql', message, details: { code } }, needsRestart: true }
    return { ...reply, needsRestart: pg.Module.HEAPU8.length > heapAtStart }
  }
}

async function runServerSql(
  pg: PGlite,
  role: string,
  { type, sql, params, tenant = '' }: Statement,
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

/** Runs SQL that a caller wrote, then undoes whatever it did to the session. */
async function runCallerSql(pg: PGlite, run: () => Promise<LimitedRows>): Promise<Reply> {
  const outcome = await run().catch((error: unknown) => {
    if (error instanceof DatabaseError) return error
    throw error
  })
  try {
    await resetSession(pg)
    return outcome instanceof DatabaseError ? errorReply(outcome) : { value: await toTable(pg, outcome) }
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

async function unguarded(pg: PGlite, sql: string): Promise<Reply> {
  const nextTransaction = 'pg_snapshot_xmax(pg_current_snapshot())::text::bigint'
  const first = (await runScript(pg, `SELECT ${nextTransaction}`)).rows[0]![0]

  const reply = await runCallerSql(pg, async () => {
    await runScript(pg, 'BEGIN TRANSACTION READ ONLY')
    // Only a single statement can be stopped at the row limit, so that is tried first.
    return runStatement(pg, sql).catch(async (error: Error) => {
      if (error.message !== SEVERAL_STATEMENTS) throw error
      await runScript(pg, 'ROLLBACK; BEGIN TRANSACTION READ ONLY')
      return runScript(pg, sql)
    })
  })

  // A transaction gets an id when it first writes, so a new id that committed means that data changed.
  const commits = await runScript(
    pg,
    `SELECT id FROM generate_series(${first}, ${nextTransaction} - 1) AS id
     WHERE pg_xact_status(id::text::xid8) = 'committed' LIMIT 1`,
  )
  if (commits.rows.length === 0) return reply
  // Take a snapshot, because replaying this SQL could give other data if it uses random() or now().
  return { ...reply, snapshot: new Uint8Array(await (await pg.dumpDataDir('none')).arrayBuffer()) }
}
