import { userTablesAsSql, type UserTable } from '../../db/user-tables.ts'
import { JOIN_ROLES, ROLES, type Kit, type Part } from './kit.ts'

export interface Data {
  tables: UserTable[]
  withBestiary: boolean
  lessonTables?: LessonTables
}

/** SQL that creates a lesson's tables, and lets this role use them. */
export type LessonTables = (role: string) => string

/** A table's name may be in any script, and `\b` knows only ASCII. */
const LETTER = String.raw`[\p{L}\p{M}\d_]`

/**
 * The data that this code reads, going by the names in it. Code that names no table gets the lesson's, or else the
 * user's, if there are any.
 */
export function chooseData(
  { bestiary }: Kit,
  code: string,
  userTables: UserTable[],
  lessonTables?: LessonTables,
): Data {
  const queries = (name: string) =>
    new RegExp(String.raw`\b(from|join|into|update|table)\s+(\w+\.)?"?${name}(?!${LETTER})`, 'iu').test(code)
  const queriesBestiary = bestiary.tables.some(
    (table) => queries(table) && !userTables.some(({ name }) => name === table),
  )
  // Beside the bestiary, a word such as "notes" is too weak a reason to pack a private table.
  const named = userTables.filter(({ name }) =>
    queriesBestiary ? queries(name) : new RegExp(`(?<!${LETTER})${name}(?!${LETTER})`, 'iu').test(code),
  )
  const tables = named.length > 0 || queriesBestiary ? named : userTables
  return { tables, lessonTables, withBestiary: queriesBestiary || (tables.length === 0 && !lessonTables) }
}

export function databasePart(kit: Kit, { tables, withBestiary, lessonTables }: Data): Part {
  const hasRoles = withBestiary || tables.length > 0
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
      ...(tables.length > 0 && userMigrations(tables, withBestiary ? '' : CREATE_ROLES)),
      ...(lessonTables && {
        'migrations/025-lesson.sql': `${hasRoles ? '' : CREATE_ROLES}${lessonTables(ROLES.server)}\n`,
      }),
    },
    scripts: { migrate: 'tsx lib/db/migrate.ts' },
    readme: kit.sources['README-database.md'],
  }
}

const CREATE_ROLES = `CREATE ROLE ${ROLES.server};\nCREATE ROLE ${ROLES.caller};\n${JOIN_ROLES}`

/** The last file is all that a database needs if it has the tables already. */
function userMigrations(tables: UserTable[], newRoles: string) {
  const { beforeRows, copies, afterRows, grants } = userTablesAsSql(tables, Object.values(ROLES))
  return {
    'migrations/020-tables.sql': beforeRows + afterRows,
    ...Object.fromEntries(copies.map(({ name, csv }) => [`migrations/021-${name}.csv`, csv])),
    'migrations/022-access.sql': newRoles + grants,
  }
}
