import type { Database } from '../../../db/database.ts'
import { connectPostgres } from '../../../db/pg.ts'
import { startEmbedded } from './lib/db/embedded.ts'

/** migrations/ creates these. `server` runs `query` and `write`. `caller` runs `readOnly`. */
const roles = { server: 'my_server_app', caller: 'my_server_reader' }
const searchPath = ['public']
/** On PostgreSQL, the server refuses to start unless row-level security guards each of these. */
const tenantTables: string[] = []

const url = process.env.DATABASE_URL?.trim()

export const postgres = url
  ? await connectPostgres(url, { role: roles.server, callerRole: roles.caller, searchPath, tenantTables }).catch(
      (error: Error) => {
        console.error(`DATABASE_URL can't be used. ${error.message}`)
        process.exit(1)
      },
    )
  : undefined

export const db: Database = postgres ?? startEmbedded({ roles, searchPath })
