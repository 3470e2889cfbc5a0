import type { Database } from '../../../db/database.ts'
import { startPostgres } from './lib/start-postgres.ts'

const { query, write, readOnly } = startPostgres()

/** Postgres starts in the background. The server lists its tools at once, and its first query waits. */
export const db: Database = { query, write, readOnly }
