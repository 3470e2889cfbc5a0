import type { Database } from './database.ts'

export interface TableInfo {
  schema: string
  name: string
  comment: string | null
  columns: {
    name: string
    type: string
    nullable: boolean
    references: string | null
    /** Given for a text column with only a few short values. */
    values?: string[]
  }[]
}

// $1 is true for a shared database.
const TABLES = `
  SELECT n.nspname AS schema, t.relname AS name, obj_description(t.oid, 'pg_class') AS comment,
    (SELECT coalesce(json_agg(json_build_object(
        'name', a.attname,
        'type', format_type(a.atttypid, a.atttypmod),
        'nullable', NOT a.attnotnull,
        'references', (
          SELECT k.confrelid::regclass || '.' || target.attname
          FROM pg_constraint k
          JOIN pg_attribute target
            ON target.attrelid = k.confrelid AND target.attnum = k.confkey[array_position(k.conkey, a.attnum)]
          WHERE k.conrelid = t.oid AND k.contype = 'f'
          ORDER BY k.conname LIMIT 1)
      ) ORDER BY a.attnum), '[]')
     FROM pg_attribute a WHERE a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped
       AND (NOT $1 OR has_column_privilege(t.oid, a.attnum, 'SELECT'))) AS columns
  FROM pg_class t JOIN pg_namespace n ON n.oid = t.relnamespace
  WHERE t.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
    AND (NOT $1 OR NOT t.relispartition AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(t.oid, 'SELECT'))
  ORDER BY n.nspname <> current_schema(), n.nspname, t.relname`

const FEW = 15
const SHORT = 40

// For each text column, a query for its values if they are few and short. Rows under row-level security stay private.
const TEXT_COLUMNS = `
  SELECT n.nspname AS schema, t.relname AS name, a.attname AS column, format(
    'SELECT json_agg(v ORDER BY v) FROM (SELECT DISTINCT left(%1$I, ${SHORT + 1}) AS v FROM %2$I.%3$I WHERE %1$I IS NOT NULL LIMIT ${FEW + 1}) d
     HAVING count(*) <= ${FEW} AND max(length(v)) <= ${SHORT}', a.attname, n.nspname, t.relname) AS sql
  FROM pg_class t JOIN pg_namespace n ON n.oid = t.relnamespace JOIN pg_attribute a ON a.attrelid = t.oid
  WHERE t.relkind = 'r' AND NOT t.relrowsecurity AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
    AND a.atttypid IN ('text'::regtype, 'varchar'::regtype) AND NOT a.attisdropped
    AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(t.oid, 'SELECT')
    AND (NOT $1 OR NOT t.relhassubclass AND NOT t.relispartition AND pg_table_size(t.oid) < 1e6)
  ORDER BY n.nspname, t.relname, a.attnum LIMIT CASE WHEN $1 THEN 500 END`

/**
 * Every table and view in every user schema, the default schema first. A foreign key is given as `table.column`.
 * In a `shared` database, it gives only what the role may read, and looks for values only in tables under 1 MB.
 */
export async function readTables(db: Pick<Database, 'query'>, { shared = false } = {}): Promise<TableInfo[]> {
  const tables = await db.query<TableInfo>(TABLES, [shared])
  const candidates = await db.query<{ schema: string; name: string; column: string; sql: string }>(TEXT_COLUMNS, [
    shared,
  ])
  if (candidates.length === 0) return tables
  const found = await db.query<{ values: string[] | null }>(
    `SELECT "values" FROM (VALUES ${candidates.map(({ sql }, index) => `(${index}, (${sql}))`).join()}) AS found(place, "values") ORDER BY place`,
  )
  candidates.forEach(({ schema, name, column }, index) => {
    const table = tables.find((each) => each.schema === schema && each.name === name)
    const [info, values] = [table?.columns.find((each) => each.name === column), found[index]?.values]
    if (info && values) info.values = values
  })
  return tables
}
