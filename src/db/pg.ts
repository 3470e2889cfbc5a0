import { AsyncLocalStorage } from 'node:async_hooks'
import pg from 'pg'
import { checkSql } from './check-sql.ts'
import { LIMITS, type Database, type QueryOptions } from './database.ts'
import { createPool, watch, type Pool } from './pg-pool.ts'
import { checkLogin, checkTenantTables } from './pg-security.ts'
import { runCallerSql, runServerSql } from './pg-statements.ts'

export interface PgConfig {
  /** Statements run as this role, of which the login must be a member. Without it, they run as the login. */
  role?: string
  /** Runs `readOnly` in place of `role`. The login must be a member of it too. */
  callerRole?: string
  searchPath?: string[]
  /** The tables that row-level security must guard, each as `schema.table`. */
  tenantTables?: string[]
}

/** A `Database` on a PostgreSQL server, which other processes may share. */
export interface PgDatabase extends Database {
  /**
   * Each `query` and `write` that `work` makes joins one transaction, however deep the call, and keeps its own tenant.
   * It commits unless `work` throws or `keep` refuses the result.
   */
  transaction<T>(work: () => Promise<T>, keep?: (result: T) => boolean): Promise<T>
  close(): Promise<void>
}

/** If a process hangs or its machine vanishes, Postgres frees its locks after this long. */
const IDLE_MS = 30_000
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = ${IDLE_MS}`

/** Fails, saying what to do, if the login could get past row-level security. */
export async function connectPostgres(url: string, config: PgConfig = {}): Promise<PgDatabase> {
  const pool = createPool(url)
  try {
    await checkLogin(createDatabase(pool, {}), config.role)
    if (config.callerRole) await checkLogin(createDatabase(pool, {}), config.callerRole)
    const db = createDatabase(pool, config)
    await checkTenantTables(db, config.tenantTables ?? [])
    return db
  } catch (error) {
    await pool.close()
    throw error
  }
}

type Settings = QueryOptions & { role: string | undefined }

interface Transaction {
  /** Removed when the transaction ends, so that a late statement can't reach a connection that was given back. */
  client?: pg.Client
  /** Its statements take turns, since each has settings of its own. */
  last: Promise<unknown>
}

function createDatabase(pool: Pool, { role: serverRole, callerRole = serverRole, searchPath }: PgConfig): PgDatabase {
  const current = new AsyncLocalStorage<Transaction>()

  /** All are LOCAL. A plain SET would stay on the connection, and give its next user this tenant's rows. */
  const settings = (readOnly: boolean, { role, tenant = '', statementMs = LIMITS.statementMs }: Settings) =>
    [
      `ROLE ${role ? pg.escapeIdentifier(role) : 'NONE'}`,
      `app.tenant = ${pg.escapeLiteral(tenant)}`,
      `statement_timeout = ${Math.ceil(statementMs)}`,
      "TimeZone = 'UTC'",
      'DateStyle = ISO',
      'bytea_output = hex',
      // Compiling a statement can take a hundred times as long as running it, and can't be cancelled.
      'jit = off',
      ...(searchPath ? [`search_path = ${searchPath.map(pg.escapeIdentifier).join()}`] : []),
      ...(readOnly ? ['transaction_read_only = on'] : []),
    ]
      .map((setting) => `SET LOCAL ${setting}`)
      .join('; ')

  const alone = <T>(readOnly: boolean, options: Settings, run: (client: pg.Client) => Promise<T>) =>
    pool.lend(async (client, commit) => {
      const result = await watch(client, options, async () => {
        await client.query(`${BEGIN}; ${settings(readOnly, options)}`)
        return run(client)
      })
      if (!readOnly) await commit()
      return result
    }, options.signal)

  /** The savepoint lets a tool catch a failed statement and carry on, as it can outside a transaction. */
  const joined = <T>(client: pg.Client, readOnly: boolean, options: Settings, run: () => Promise<T>) =>
    watch(client, options, async () => {
      let keep = false
      try {
        await client.query(`SAVEPOINT statement; ${settings(readOnly, options)}`)
        const result = await run()
        keep = !readOnly
        return result
      } finally {
        await client.query(`${keep ? '' : 'ROLLBACK TO statement; '}RELEASE statement`)
      }
    })

  const forServerSql =
    (readOnly: boolean) =>
    <Row>(sql: string, params: unknown[] = [], given: QueryOptions = {}) => {
      const options = { ...given, role: serverRole }
      const run = (client: pg.Client) => runServerSql(client, sql, params) as Promise<Row[]>
      const transaction = current.getStore()
      const client = transaction?.client
      if (!client) return alone(readOnly, options, run)
      const turn = transaction.last.then(() => joined(client, readOnly, options, () => run(client)))
      transaction.last = turn.catch(() => {})
      return turn
    }

  return {
    query: forServerSql(true),
    write: forServerSql(false),
    async readOnly(text, options = {}) {
      const sql = checkSql(text)
      return alone(true, { ...options, role: callerRole, tenant: undefined }, (client) => runCallerSql(client, sql))
    },
    transaction: (work, keep = () => true) =>
      current.getStore()?.client
        ? work()
        : pool.lend(async (client, commit) => {
            await watch(client, {}, () => client.query(BEGIN))
            const transaction: Transaction = { client, last: Promise.resolve() }
            const result = await current.run(transaction, work).finally(() => {
              delete transaction.client
              return transaction.last
            })
            if (keep(result)) await commit()
            return result
          }),
    close: pool.close,
  }
}
