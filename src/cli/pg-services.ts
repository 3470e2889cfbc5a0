// The built-in servers on the database in DATABASE_URL.
import { DATABASE_CONFIG } from '../dataset/database-config.ts'
import type { About } from '../dataset/monster.ts'
import { connectPostgres, type PgDatabase } from '../db/pg.ts'
import { readTables } from '../db/tables.ts'
import { withKeysInTransaction } from '../servers/guard-handlers.ts'
import { createMonsterService } from '../servers/monsters/server.ts'
import { pgKeyStore, pgRateStore } from '../servers/pg-stores.ts'
import type { Service } from '../servers/service.ts'
import { createGenericService } from '../servers/sql/server.ts'
import { databaseUrl } from './database-url.ts'
import { readCatalog, survey } from './pg-dataset.ts'
import { pgTickets } from './pg-tickets.ts'

export interface PgService {
  service: Service
  db: PgDatabase
  about?: About
}

async function monsters(url: string): Promise<PgService> {
  const { database, manifest } = await survey(url)
  if (!manifest)
    throw new Error(
      `The data set is not loaded in the database "${database}". Run mcp-playground load, as a role that may create schemas and roles.`,
    )
  const db = await connectPostgres(url, {
    role: manifest.roles.server,
    searchPath: DATABASE_CONFIG.searchPath,
    tenantTables: DATABASE_CONFIG.writableTables.map(({ name }) => name),
  })
  const service = createMonsterService({
    db,
    catalog: await readCatalog(db, manifest),
    stores: { keys: pgKeyStore(db), rates: pgRateStore(db), tickets: await pgTickets(db) },
    adjust: withKeysInTransaction,
  })
  return { service, db, about: manifest.about }
}

/** It serves whatever the login may read. If that includes the data set, its tables need no schema name. */
async function sql(url: string): Promise<PgService> {
  const { manifest, usable, searchPath } = await survey(url)
  const ours = usable ? manifest : undefined
  const db = await connectPostgres(url, ours && { searchPath: [...searchPath, ...DATABASE_CONFIG.searchPath] })
  const service = createGenericService({ db, tables: () => readTables(db, { shared: true }), examples: [] })
  return { service, db, about: ours?.about }
}

export const openOnPostgres = (server: string) => (server === 'sql' ? sql : monsters)(databaseUrl())
