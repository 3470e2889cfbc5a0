import { UsageError } from './command.ts'

/** Read only for `load` and `--postgres`: a shell often holds this variable for some other program. */
export function databaseUrl() {
  const url = process.env.DATABASE_URL?.trim().replace(/^(["'])(.*)\1$/, '$2')
  if (!url) throw new UsageError('Set DATABASE_URL, as in postgres://user:password@localhost:5432/database.')
  return url
}
