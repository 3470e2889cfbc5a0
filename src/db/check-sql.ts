import { DatabaseError, LIMITS } from './database.ts'

/** Refuses SQL that is too long or holds a NUL. A byte order mark becomes a space, to keep error positions correct. */
export function checkSql(sql: string): string {
  if (sql.length > LIMITS.sqlBytes || new TextEncoder().encode(sql).length > LIMITS.sqlBytes) {
    throw new DatabaseError('sql', `The SQL is longer than the limit of ${LIMITS.sqlBytes / 1000} kB.`)
  }
  if (sql.includes('\0')) throw new DatabaseError('sql', 'The SQL holds a NUL character, which Postgres cannot read.')
  return sql.replace(/^\uFEFF/, ' ')
}
