import type { TableInfo } from './tables.ts'

/** A table made from a user's file. Its names need no quotes, and they and its types go into SQL as they are. */
export interface UserTable extends TableInfo {
  /** The name of the file that it came from. */
  file: string
  /** The columns of the primary key, if it has one. */
  key: string[]
  rows: number
  /** UTF-8, with a header row. An empty cell without quotes is null. */
  csv: Blob
}

/** The SQL that creates the tables, fills each from its CSV, and lets these roles read them. */
export function userTablesAsSql(tables: UserTable[], roles: string[]) {
  const create = ({ name, columns }: UserTable) => {
    const lines = columns.map(({ name, type, nullable }) => `  ${name} ${type}${nullable ? '' : ' NOT NULL'}`)
    return `CREATE TABLE public.${name} (\n${lines.join(',\n')}\n);\n`
  }
  const finish = ({ name, key, comment }: UserTable) => [
    key.length > 0 ? `ALTER TABLE public.${name} ADD PRIMARY KEY (${key.join(', ')});\n` : '',
    comment ? `COMMENT ON TABLE public.${name} IS E'${comment.replace(/['\\]/g, '$&$&')}';\n` : '',
  ]
  return {
    beforeRows: tables.map(create).join(''),
    copies: tables.map(({ name, csv }) => ({ name, sql: `COPY public.${name} FROM STDIN (FORMAT csv, HEADER)`, csv })),
    afterRows: tables.flatMap(finish).join(''),
    grants: tables.map(({ name }) => `GRANT SELECT ON public.${name} TO ${roles.join(', ')};\n`).join(''),
  }
}
