import { userTablesAsSql, type UserTable } from '../../db/user-tables.ts'
import { ROLES, type Kit, type Part } from './kit.ts'

/** The data that this code reads, going by the names in it. Code that names no table gets the user's, if there are any. */
export function chooseData({ bestiary }: Kit, code: string, userTables: UserTable[]) {
  const queries = (name: string) =>
    new RegExp(String.raw`\b(from|join|into|update|table)\s+(\w+\.)?"?${name}\b`, 'i').test(code)
  const queriesBestiary = bestiary.tables.some(
    (table) => queries(table) && !userTables.some(({ name }) => name === table),
  )
  // Beside the bestiary, a word such as "notes" is too weak a reason to pack a private table.
  const named = userTables.filter(({ name }) =>
    queriesBestiary ? queries(name) : new RegExp(`\\b${name}\\b`, 'i').test(code),
  )
  const tables = named.length > 0 || queriesBestiary ? named : userTables
  return { tables, withBestiary: queriesBestiary || tables.length === 0 }
}

export function databasePart(kit: Kit, { tables, withBestiary }: ReturnType<typeof chooseData>): Part {
  let db = kit.sources['db.ts']!
  if (withBestiary) {
    const list = (names: string[]) => `['${names.join("', '")}']`
    db = db.replace("['public']", list(kit.bestiary.searchPath)).replace('= []', `= ${list(kit.bestiary.tenantTables)}`)
  }
  return {
    sources: ['lib/db/migrate.ts'],
    files: {
      'db.ts': db,
      ...(withBestiary && kit.bestiary.files),
      ...(tables.length > 0 && userMigrations(tables, !withBestiary)),
    },
    scripts: { migrate: 'tsx lib/db/migrate.ts' },
    readme: kit.sources['README-database.md'],
  }
}

function userMigrations(tables: UserTable[], createsRoles: boolean) {
  const roles = Object.values(ROLES)
  const { beforeRows, copies, afterRows } = userTablesAsSql(tables, roles)
  const newRoles = createsRoles ? roles.map((role) => `CREATE ROLE ${role};\n`).join('') : ''
  return {
    'migrations/020-tables.sql': beforeRows,
    ...Object.fromEntries(copies.map(({ name, csv }) => [`migrations/021-${name}.csv`, csv])),
    'migrations/022-access.sql': newRoles + afterRows,
  }
}
