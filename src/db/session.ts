import type { PGlite } from '@electric-sql/pglite'
import type { DatabaseConfig } from './config.ts'
import { DatabaseError, type Table } from './database.ts'
import { errorReply } from './error-reply.ts'
import { loadTables, spaceMB } from './load-tables.ts'
import { DEFAULT_MEMORY, explainMemoryError } from './memory.ts'
import type { Engine, Reply, Request, Statement } from './messages.ts'
import { writeAndCaptureChanges } from './row-changes.ts'
import { runDump } from './run-dump.ts'
import { start } from './start.ts'
import { runCallerSql, runReadOnly, runServerSql } from './statements.ts'
import { unpack } from './unpack.ts'
import { runScript, runStatement, SEVERAL_STATEMENTS } from './wire-protocol.ts'

/** Room for the tables and indexes of the largest dump. */
const DUMP_MB = 512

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
        memory = { ...(config.memory ?? DEFAULT_MEMORY) }
        memory.filesMB += spaceMB(request.restorePoint.userTables ?? [])
        pg = await start(parts, config.searchPath, memory)
        if (config.withoutSchemas) await runScript(pg, `DROP SCHEMA IF EXISTS ${config.withoutSchemas.join()} CASCADE`)
        for (const statement of request.restorePoint.journal) await runAsServer(statement)
        heapAtStart = pg.Module.HEAPU8.length
        return { engine: { ...request.engine, wasm: parts.wasm } }
      }
      case 'query':
      case 'write':
        if (request.nondeterministic) return writeAndCaptureChanges(request, config.writableTables, runAsServer)
        return { value: await runAsServer(request) }
      case 'readOnly':
        return toReply(await runReadOnly(pg, config.roles.caller, request.sql))
      case 'unguarded':
        return unguarded(pg, request.sql)
      case 'load':
        // The user's tables come on top of the usual limits. A restart to free the heap would only load them again.
        memory.filesMB += spaceMB(request.add)
        await loadTables(pg, request.drop, request.add, Object.values(config.roles))
        heapAtStart = pg.Module.HEAPU8.length
        return {}
      case 'dump':
        memory.filesMB += DUMP_MB
        return { value: await runDump(pg, request.statements, config.searchPath) }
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

const toReply = (outcome: Table | DatabaseError): Reply =>
  outcome instanceof DatabaseError ? errorReply(outcome) : { value: outcome }

async function unguarded(pg: PGlite, sql: string): Promise<Reply> {
  const nextTransaction = 'pg_snapshot_xmax(pg_current_snapshot())::text::bigint'
  const first = (await runScript(pg, `SELECT ${nextTransaction}`)).rows[0]![0]

  const outcome = await runCallerSql(pg, async () => {
    await runScript(pg, 'BEGIN TRANSACTION READ ONLY')
    // Only a single statement can be stopped at the row limit, so that is tried first.
    return runStatement(pg, sql).catch(async (error: Error) => {
      if (error.message !== SEVERAL_STATEMENTS) throw error
      await runScript(pg, 'ROLLBACK; BEGIN TRANSACTION READ ONLY')
      return runScript(pg, sql)
    })
  })
  const reply = toReply(outcome)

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
