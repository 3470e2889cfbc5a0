// The data set on a PostgreSQL server: loading it, and finding it again.
import { toCatalog, type Catalog } from '../dataset/catalog.ts'
import { DATABASE_CONFIG } from '../dataset/database-config.ts'
import type { About, Dataset } from '../dataset/monster.ts'
import { toSetup } from '../dataset/rows.ts'
import { accessRules, readsEveryTenant } from '../dataset/schema.ts'
import type { Database } from '../db/database.ts'
import { migrate } from '../db/pg-migrate.ts'
import { createPool } from '../db/pg-pool.ts'
import { guardTables } from '../servers/pg-stores.ts'
import { ticketKeyTable } from './pg-tickets.ts'

/** Kept as the comment of the schema `ragmonsters`, which any login can read. */
interface Manifest {
  format: 1
  about: About
  licence?: string
  roles: { server: string; caller: string }
}

export function loadDataset(url: string, { about, licence, monsters }: Dataset, roles: Manifest['roles']) {
  const manifest = JSON.stringify({ format: 1, about, licence, roles } satisfies Manifest)
  const comment = `COMMENT ON SCHEMA ragmonsters IS E'${manifest.replace(/['\\]/g, '$&$&')}'`
  const access = accessRules(roles) + readsEveryTenant(roles.caller)
  const afterRows = `${access}${guardTables(roles.server)}${ticketKeyTable(roles.server)}${comment}`
  return migrate(url, DATABASE_CONFIG.searchPath, { ...toSetup(monsters), afterRows })
}

const SURVEY = `
  SELECT current_database() AS database, current_schemas(false)::text[] AS "searchPath",
    obj_description(n.oid, 'pg_namespace') AS comment, has_schema_privilege(n.oid, 'USAGE') AS usable
  FROM (SELECT) AS one LEFT JOIN pg_namespace n ON nspname = 'ragmonsters'`

/** `manifest` is missing unless `load` has run here. */
export async function survey(url: string) {
  const pool = createPool(url)
  type Found = { database: string; searchPath: string[]; comment: string | null; usable: boolean | null }
  const { rows } = await pool.lend((client) => client.query<Found>(SURVEY)).finally(pool.close)
  const { comment, ...found } = rows[0]!
  return { ...found, manifest: comment?.startsWith('{"format":1,') ? (JSON.parse(comment) as Manifest) : undefined }
}

const MONSTERS = `
  SELECT name, category_name AS category, habitat, biome, rarity FROM ragmonsters.monsters
  JOIN ragmonsters.subcategories USING (subcategory_id) JOIN ragmonsters.categories USING (category_id)
  ORDER BY monster_id`

/** The enums and examples come from the rows that are there now. */
export async function readCatalog(db: Database, { about, licence }: Manifest) {
  return toCatalog({ about, licence, monsters: await db.query<Catalog['monsters'][number]>(MONSTERS) }, [])
}
