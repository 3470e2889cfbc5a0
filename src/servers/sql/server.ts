import { McpServer, ResourceNotFoundError } from '@modelcontextprotocol/server'
import type { Catalog } from '../../dataset/catalog.ts'
import type { Database } from '../../db/database.ts'
import type { Postgres } from '../../db/engine.ts'
import { readTables, type TableInfo } from '../../db/tables.ts'
import { compactSchemas } from '../middleware/compact-schemas.ts'
import { logCalls } from '../middleware/log-calls.ts'
import { mask } from '../middleware/redact.ts'
import { validate } from '../middleware/validate.ts'
import { VERSION, type Service } from '../service.ts'
import { addGuards } from '../trace.ts'
import { describeTable } from './describe-table.ts'
import { sqlExamples } from './examples.ts'
import { registerQuery } from './query.ts'

const mimeType = 'application/json'
const EVERY_TABLE = 'postgres://playground/schema'
const uriOf = ({ schema, name }: TableInfo) =>
  `postgres://playground/${encodeURIComponent(schema)}/${encodeURIComponent(name)}/schema`

const notFound = (uri: string) =>
  new ResourceNotFoundError(uri, `Resource not found: ${uri}. ${EVERY_TABLE} describes every table.`)

const listed = (table: TableInfo) => ({
  uri: uriOf(table),
  name: `${table.schema}.${table.name}`,
  description: table.comment ?? undefined,
  mimeType,
  // For an editor's completion. A model is not shown this, and reads the resource.
  _meta: {
    'mcp-playground/table': {
      schema: table.schema,
      name: table.name,
      columns: table.columns.map(({ name, type }) => ({ name, type })),
    },
  },
})

interface Options {
  db: Postgres
  catalog: Catalog
  /** Trusts `BEGIN TRANSACTION READ ONLY` alone, as the archived reference server did. */
  naive?: boolean
}

/** The generic server on PGlite. */
export function createSqlService({ db, catalog, naive = false }: Options): Service {
  const toolDb = naive ? { ...db, readOnly: db.unguarded } : db
  // Until the database changes, use the catalog from the build, which is available before Postgres has loaded.
  const known = () => [...catalog.tables, ...(db.state.userTables ?? [])]
  const tables = async () => (db.state.changed ? readTables(db) : known())

  return {
    ...createGenericService({ db: toolDb, tables, examples: sqlExamples(catalog, naive), naive }),

    watchLists(changed) {
      let announced = JSON.stringify(known().map(listed))
      async function check() {
        const current = JSON.stringify((await tables()).map(listed))
        if (current === announced) return
        announced = current
        changed('resources')
      }
      // A check that fails is made again when Postgres next changes state.
      return db.subscribe(() => void check().catch(() => {}))
    },
  }
}

interface GenericOptions {
  db: Database
  tables: () => Promise<TableInfo[]>
  examples: object[]
  naive?: boolean
}

/** The generic server: one tool for any SQL, and a resource for each table. It knows neither domain nor caller. */
export function createGenericService({ db, tables, examples, naive = false }: GenericOptions): Service {
  return {
    open({ observe }) {
      const mcp = new McpServer(
        { name: naive ? 'sql-naive' : 'sql', title: 'Generic SQL', version: VERSION },
        {
          instructions: 'A PostgreSQL database. Read the schema of a table before you query it.',
          capabilities: { tools: { listChanged: false } },
        },
      )
      const query = registerQuery(mcp, db, examples, naive)
      addGuards(mcp, { logCalls: logCalls(observe, mask), validate: validate({ query }) })
      mcp.server.use('tools/list', compactSchemas)

      const { server } = mcp
      server.registerCapabilities({ resources: { listChanged: true } })
      server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }))
      server.setRequestHandler('resources/list', async () => ({
        resources: [
          ...(await tables()).map(listed),
          { uri: EVERY_TABLE, name: 'All tables', description: 'All of the above in one read.', mimeType },
        ],
      }))
      server.setRequestHandler('resources/read', async ({ params: { uri } }) => {
        const all = await tables()
        // Postgres knows its scheme by both names, and small models mix them up.
        const wanted = uri.replace(/^postgresql:/, 'postgres:')
        const table = all.find((candidate) => uriOf(candidate) === wanted)
        if (!table && wanted !== EVERY_TABLE) throw notFound(uri.slice(0, 200))
        const text = JSON.stringify(table ? describeTable(table) : all.map(describeTable))
        return { contents: [{ uri, mimeType, text }] }
      })
      return mcp
    },
  }
}
