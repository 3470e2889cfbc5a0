import type { PGlite } from '@electric-sql/pglite'
import { DatabaseError } from './database.ts'
import type { TableInfo } from './tables.ts'
import { runBulk, runScript } from './wire-protocol.ts'

export interface DumpStatement {
  sql: string
  file: string
  line: number
  /** The rows that follow `COPY … FROM stdin`. */
  input?: Blob
  /** The tables may not need it, so any failure but a syntax error is ignored. */
  optional?: boolean
}

/** A table as the dump made it. Its names and types are still the user's text. */
export interface DumpedTable extends TableInfo {
  key: string[]
  /** In the text format of COPY. */
  rows: Blob
}

const BATCH = 200
const SYNTAX_ERROR = '42601'

const prepare = (schemas: string[]) => `
  DROP SCHEMA IF EXISTS ${schemas.join()} CASCADE;
  CREATE ROLE dump_owner;
  GRANT CREATE, TEMPORARY ON DATABASE postgres TO dump_owner;
  GRANT USAGE ON LANGUAGE plpgsql TO dump_owner;
  SET ROLE dump_owner;
  CREATE SCHEMA public;
  SET search_path = public;
  SET check_function_bodies = off;
  -- There are no extensions here. These stand in for the two that tables most often need.
  CREATE DOMAIN citext AS text;
  CREATE FUNCTION uuid_generate_v4() RETURNS uuid RETURN gen_random_uuid()`

/** A domain gives its base type. Other types of the dump's own, such as enums, give text. */
const TABLES = `
  SELECT json_build_object(
    'schema', n.nspname, 'name', t.relname, 'comment', obj_description(t.oid, 'pg_class'),
    'from', CASE t.relkind WHEN 'r' THEN 'ONLY ' ELSE '' END || t.oid::regclass,
    'key', ARRAY(
      SELECT a.attname FROM pg_constraint k JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = ANY (k.conkey)
      WHERE k.conrelid = t.oid AND k.contype = 'p' ORDER BY array_position(k.conkey, a.attnum)),
    'columns', ARRAY(
      SELECT json_build_object(
        'name', a.attname,
        'type', CASE WHEN y.oid < 16384 THEN format_type(y.oid, a.atttypmod)
          WHEN y.typbasetype BETWEEN 1 AND 16383 THEN format_type(y.typbasetype, y.typtypmod) ELSE 'text' END,
        'nullable', NOT a.attnotnull,
        'references', (
          SELECT target.relname || '.' || f.attname
          FROM pg_constraint k JOIN pg_class target ON target.oid = k.confrelid
          JOIN pg_attribute f ON f.attrelid = target.oid AND f.attnum = k.confkey[array_position(k.conkey, a.attnum)]
          WHERE k.conrelid = t.oid AND k.contype = 'f' LIMIT 1))
      FROM pg_attribute a JOIN pg_type y ON y.oid = a.atttypid
      WHERE a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum))
  FROM pg_class t JOIN pg_namespace n ON n.oid = t.relnamespace
  WHERE t.relkind IN ('r', 'p') AND t.relnatts > 0 AND NOT t.relispartition
    AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
  ORDER BY n.nspname <> 'public', t.oid`

function unlessCrashed(error: unknown) {
  if (!(error instanceof DatabaseError)) throw error
}

async function runOne(pg: PGlite, { sql, file, line, input, optional }: DumpStatement) {
  await runBulk(pg, sql, input).catch((error: DatabaseError) => {
    unlessCrashed(error)
    const { code, position = 1, copyLine = 0, detail = '' } = error.details
    if (optional && code !== SYNTAX_ERROR) return
    const at = line + (sql.slice(0, position).split('\n').length - 1) + copyLine
    throw new DatabaseError('sql', `${file}, line ${at}: ${error.message}. ${detail}`.trim())
  })
}

/** A dump may have an INSERT for each row, and a transaction for each would be slow. */
function inBatches(statements: DumpStatement[]) {
  const isInsert = ({ sql }: DumpStatement) => /^insert\b/i.test(sql)
  const batches: DumpStatement[][] = []
  for (const statement of statements) {
    const last = batches.at(-1)
    if (last && last.length < BATCH && isInsert(last[0]!) && isInsert(statement)) last.push(statement)
    else batches.push([statement])
  }
  return batches
}

/**
 * Empties the database, runs a dump in it, and reads back the tables that it made. The worker must be ended afterwards:
 * that is why nothing which the dump does can last.
 */
export async function runDump(pg: PGlite, statements: DumpStatement[], schemas: string[]): Promise<DumpedTable[]> {
  await runScript(pg, prepare(schemas))
  for (const batch of inBatches(statements)) {
    // A batch that fails is undone, and then run a statement at a time to find the line.
    const ran = batch.length > 1 && (await runBulk(pg, batch.map(({ sql }) => sql).join('\n;')).catch(unlessCrashed))
    if (!ran) for (const statement of batch) await runOne(pg, statement)
  }

  await runScript(pg, 'SET SESSION AUTHORIZATION postgres; RESET ROLE; RESET ALL; SET search_path = pg_catalog')
  const { rows } = await pg.query<[Omit<DumpedTable, 'rows'> & { from: string }]>(TABLES, [], { rowMode: 'array' })
  const tables: DumpedTable[] = []
  for (const [{ from, ...table }] of rows)
    tables.push({ ...table, rows: await runBulk(pg, `COPY (SELECT * FROM ${from}) TO STDOUT`) })
  return tables
}
