import type { Database } from './database.ts'

export interface TableInfo {
  schema: string
  name: string
  comment: string | null
  columns: { name: string; type: string; nullable: boolean; references: string | null }[]
}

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
     FROM pg_attribute a WHERE a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped) AS columns
  FROM pg_class t JOIN pg_namespace n ON n.oid = t.relnamespace
  WHERE t.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
  ORDER BY n.nspname <> current_schema(), n.nspname, t.relname`

/** Every table and view in every user schema, the default schema first. A foreign key is given as `table.column`. */
export function readTables(db: Pick<Database, 'query'>): Promise<TableInfo[]> {
  return db.query<TableInfo>(TABLES)
}
