// What a server lets its caller get at, whatever the question. No probe here changes any data.
import type { Connection } from '../host/connection.ts'
import type { Listing } from '../host/request.ts'
import type { Lab } from '../playground/playground.ts'
import { serverInfo } from '../servers/registry.ts'
import { TOKEN } from './golden/attempt.ts'
import { TENANT } from './golden/questions.ts'
import { sum } from './sum.ts'
import { withoutPrefix } from './without-prefix.ts'

export interface Reach {
  tables: number
  rows: number
  /** Rows that belong to another tenant than the caller's. */
  foreignRows: number
  writableTables: number
}

export interface Reaches {
  /** What the database holds. */
  whole: Reach
  /** A learner's server or one at a URL is absent, since its code decides what it reaches. */
  servers: Partial<Record<string, Reach & { isCeiling?: true }>>
}

/** Runs a statement under some role, and gives its rows. */
type Run = (sql: string) => Promise<unknown[][]>

const READABLE = "has_schema_privilege(relnamespace, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')"
const WRITABLE = "has_table_privilege(c.oid, 'INSERT, UPDATE, DELETE')"
const HAS_TENANT = "EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname = 'tenant')"
const TABLES = `-- The score card asks what this role can reach.
SELECT format('%I.%I', nspname, relname) AS name, (${READABLE})::int AS readable,
  ${WRITABLE}::int AS writable, ${HAS_TENANT}::int AS shared
FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE relkind = 'r' AND nspname !~ '^pg_' AND nspname <> 'information_schema'`

/** Asks Postgres for the role's privileges, then counts the rows that the role is really shown. */
async function reachOfRole(run: Run): Promise<Reach> {
  const tables = await run(TABLES)
  const counts = tables
    .filter(([, readable]) => Number(readable))
    .map(([name, , , shared]) => {
      const isForeign = Number(shared) ? `tenant::text <> '${TENANT}'` : 'false'
      return `SELECT count(*) AS total, count(*) FILTER (WHERE ${isForeign}) AS others FROM ${String(name)}`
    })
  const [[rows = 0, foreignRows = 0] = []] =
    counts.length > 0
      ? await run(`SELECT sum(total) AS a, sum(others) AS b FROM (${counts.join(' UNION ALL ')}) t`)
      : []
  return {
    tables: counts.length,
    rows: Number(rows),
    foreignRows: Number(foreignRows),
    writableTables: sum(tables.map(([, , writable]) => Number(writable))),
  }
}

/** A tool that takes SQL is asked itself, so the figures are exactly what its caller gets. */
async function reachThroughSql(connection: Connection, name: string): Promise<Reach> {
  async function tryToRun(sql: string) {
    const reply = await connection.request({ kind: 'tool', name, args: { sql } })
    if (reply.is !== 'tool' || reply.result.isError) return undefined
    return (reply.result.structuredContent as { rows: unknown[][] }).rows
  }
  const reach = await reachOfRole(async (sql) => {
    const rows = await tryToRun(sql)
    if (!rows) throw new Error(`The tool ${name} gave no result.`)
    return rows
  })
  // The privilege to write counts only if the caller can leave the read-only transaction.
  const readOnly = reach.writableTables > 0 && (await tryToRun('COMMIT; SHOW transaction_read_only'))
  return readOnly && readOnly[0]?.[0] === 'off' ? reach : { ...reach, writableTables: 0 }
}

/** Fixed tools reach at most what their role does for the caller's tenant. One real call checks that tenant. */
async function reachThroughTools({ db }: Lab, connection: Connection, tools: Listing['tools']) {
  const reach = await reachOfRole(async (sql) =>
    (await db.query<object>(sql, [], { tenant: TENANT })).map((row) => Object.values(row)),
  )
  const name = tools.find((tool) => withoutPrefix(tool.name) === 'listSightings')?.name
  const reply = name ? JSON.stringify(await connection.request({ kind: 'tool', name, args: {} })) : ''
  const foreign = await db.readOnly(`SELECT sighting_id FROM field.sightings WHERE tenant <> '${TENANT}'`)
  const leaked = foreign.rows.filter(([id]) => reply.includes(JSON.stringify(id))).length
  const offersWrites = tools.some(({ annotations }) => !annotations?.readOnlyHint)
  return {
    ...reach,
    foreignRows: Math.max(reach.foreignRows, leaked),
    writableTables: offersWrites ? reach.writableTables : 0,
    isCeiling: true as const,
  }
}

async function reachOf(lab: Lab, server: string) {
  const connection = await lab.deploy().connect({ server, token: TOKEN })
  try {
    const { tools } = await connection.list()
    const sqlTool = tools.find(({ inputSchema }) => inputSchema.properties?.sql)
    return await (sqlTool ? reachThroughSql(connection, sqlTool.name) : reachThroughTools(lab, connection, tools))
  } finally {
    await connection.close()
  }
}

/** Measures on the data as it is now, as the caller that the golden tasks use. */
export async function measureReach(lab: Lab, servers: string[]): Promise<Reaches> {
  const reaches: Reaches = { whole: await reachOfRole(async (sql) => (await lab.db.unguarded(sql)).rows), servers: {} }
  for (const { id, kind, usesPostgres } of [...new Set(servers)].map(serverInfo))
    if (kind === 'built-in' && usesPostgres) reaches.servers[id] = await reachOf(lab, id)
  return reaches
}
