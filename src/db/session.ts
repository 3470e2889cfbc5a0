import { messages, type PGlite } from '@electric-sql/pglite'
import type { Cut } from './cut.ts'
import { DatabaseError, type Table } from './database.ts'
import { withEffect } from './effect.ts'
import { failure } from './failure.ts'
import type { Engine, Reply, Request, Statement } from './messages.ts'
import { start } from './start.ts'
import { unpack } from './unpack.ts'
import { refusal, runScript, runStatement, SEVERAL_STATEMENTS } from './wire.ts'

/** Phones end a tab that holds much more than this. */
const MAX_HEAP_BYTES = 256 * 2 ** 20

/** The worker's side: one Postgres, answering one request at a time. */
export function createSession(): (request: Request<Engine>) => Promise<Reply> {
  let pg: PGlite

  async function answer(request: Request<Engine>): Promise<Reply> {
    switch (request.do) {
      case 'start': {
        const parts = await unpack(request.engine, request.contents.snapshot)
        pg = await start(parts)
        for (const statement of request.contents.journal) await trusted(pg, statement)
        return { engine: { ...request.engine, wasm: parts.wasm } }
      }
      case 'query':
      case 'write':
        if (request.unrepeatable) return withEffect(request, (statement) => trusted(pg, statement))
        return { value: await trusted(pg, request) }
      case 'readOnly':
        return untrusted(pg, async () => {
          await runScript(pg, 'BEGIN READ ONLY; SET LOCAL ROLE reader')
          return runStatement(pg, request.sql)
        })
      case 'unguarded':
        return unguarded(pg, request.sql)
    }
  }

  return (request) => answer(request).catch(failure)
}

async function trusted(pg: PGlite, { do: kind, sql, params, tenant = '' }: Statement): Promise<unknown[]> {
  const access = kind === 'write' ? 'READ WRITE' : 'READ ONLY'
  try {
    await runScript(pg, `BEGIN ${access}; SET LOCAL ROLE app; SET LOCAL app.tenant = ${literal(tenant)}`)
    const { rows } = await pg.query(sql, params)
    await runScript(pg, 'COMMIT')
    return rows
  } catch (error) {
    // If Postgres can roll back, it is healthy, and the fault lies with the statement or its parameters.
    await runScript(pg, 'ROLLBACK')
    throw error instanceof messages.DatabaseError ? refusal(error) : new DatabaseError('sql', String(error))
  }
}

/** SET takes no parameters. */
const literal = (text: string) => `E'${text.replace(/['\\]/g, '$&$&').replaceAll('\0', '\\000')}'`

async function untrusted(pg: PGlite, run: () => Promise<Cut>): Promise<Reply> {
  const outcome = await run().catch((error: unknown) => {
    if (error instanceof DatabaseError) return error
    throw error
  })
  try {
    await cleanUp(pg)
    const bloated = pg.Module.HEAPU8.length > MAX_HEAP_BYTES
    return outcome instanceof DatabaseError
      ? { ...failure(outcome), bloated }
      : { value: await toTable(pg, outcome), bloated }
  } catch (cause) {
    throw new Error('it no longer answers', { cause })
  }
}

/** This is also the health check: after a stack overflow, Postgres answers nothing, and `runScript` throws. */
async function cleanUp(pg: PGlite) {
  await runScript(pg, 'ROLLBACK')
  await runScript(pg, 'DISCARD ALL')
  // In single-user mode, neither of those undoes a change of session user. Nothing undoes SET seed.
  await runScript(pg, `SET SESSION AUTHORIZATION postgres; SET seed = ${Math.random()}`)
}

async function toTable(pg: PGlite, { fields, rows, truncated }: Cut): Promise<Table> {
  const ids = [...new Set(fields.map((field) => field.dataTypeID))]
  const names = await runScript(pg, `SELECT ${ids.map((id) => `format_type(${id}, NULL)`).join()}`)
  const columns = fields.map(({ name, dataTypeID }) => ({ name, type: names.rows[0]![ids.indexOf(dataTypeID)]! }))
  return { columns, rows, truncated }
}

async function unguarded(pg: PGlite, sql: string): Promise<Reply> {
  const nextTransaction = 'pg_snapshot_xmax(pg_current_snapshot())::text::bigint'
  const first = (await runScript(pg, `SELECT ${nextTransaction}`)).rows[0]![0]

  const reply = await untrusted(pg, async () => {
    await runScript(pg, 'BEGIN TRANSACTION READ ONLY')
    // Only a lone statement can be stopped at the row limit, so that is tried first.
    return runStatement(pg, sql).catch(async (error: Error) => {
      if (error.message !== SEVERAL_STATEMENTS) throw error
      await runScript(pg, 'ROLLBACK; BEGIN TRANSACTION READ ONLY')
      return runScript(pg, sql)
    })
  })

  // A transaction gets a number when it first writes.
  const commits = await runScript(
    pg,
    `SELECT id FROM generate_series(${first}, ${nextTransaction} - 1) AS id
     WHERE pg_xact_status(id::text::xid8) = 'committed' LIMIT 1`,
  )
  if (commits.rows.length === 0) return reply
  // Replaying this SQL could give other data, through random() or now(). A new snapshot can't.
  return { ...reply, snapshot: new Uint8Array(await (await pg.dumpDataDir('none')).arrayBuffer()) }
}
