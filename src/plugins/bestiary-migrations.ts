import { DATABASE_CONFIG } from '../dataset/database-config.ts'
import type { Dataset } from '../dataset/monster.ts'
import { toRows } from '../dataset/rows.ts'
import { accessRules, TABLES } from '../dataset/schema.ts'
import { JOIN_ROLES, ROLES, type Kit } from '../sandbox/project/kit.ts'

type Row = Record<string, string | number | null>

const literal = (value: Row[string]) =>
  typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : `${value ?? 'NULL'}`

function insert(table: string, rows: Row[]) {
  const columns = Object.keys(rows[0] ?? {})
  const values = rows.map((row) => `(${columns.map((column) => literal(row[column] ?? null)).join(', ')})`)
  return rows.length === 0 ? '' : `\nINSERT INTO ${table} (${columns.join(', ')}) VALUES\n${values.join(',\n')};\n`
}

/** The data set as a downloaded project's SQL files, with its credit and terms. */
export function bestiaryMigrations({ about, licence, monsters }: Dataset, ownLicence: string): Kit['bestiary'] {
  const { searchPath, writableTables } = DATABASE_CONFIG
  const head = `SET search_path = ${searchPath.join(', ')};\n`
  const rows = Object.entries(toRows(monsters))
  const terms = about.id === 'sample' ? ownLicence : licence
  const notice = terms
    ? 'The monsters are bound by `LICENSE` in this folder, which must travel with every copy.'
    : 'The monsters came with no licence. Ask their owner before you share them.'
  return {
    files: {
      'migrations/010-bestiary-tables.sql': head + TABLES,
      'migrations/011-bestiary-rows.sql': head + rows.map(([table, values]) => insert(table, values as Row[])).join(''),
      'migrations/012-bestiary-access.sql': accessRules(ROLES).trimStart() + JOIN_ROLES,
      'migrations/README.md': `${[`# ${about.title}`, about.credit, about.url, notice].filter(Boolean).join('\n\n')}\n`,
      ...(terms && { 'migrations/LICENSE': terms }),
    },
    tables: rows.map(([table]) => table),
    searchPath,
    tenantTables: writableTables.map(({ name }) => name),
  }
}
