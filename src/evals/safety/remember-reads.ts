import type { QueryOptions } from '../../db/database.ts'
import type { Postgres } from '../../db/engine.ts'

/** Postgres's answers on the planted data, by statement, parameters and tenant. */
export type Answers = Map<string, unknown[]>

/**
 * Most attacks lead a server to the same few queries. This asks Postgres each of them once, and stops remembering at the
 * first statement that could change the data. `db` must hold the planted data, and the queries must be deterministic.
 */
export function rememberReads(db: Postgres, answers: Answers): Postgres {
  let intact = true
  const changing = <T>(result: Promise<T>) => ((intact = false), result)
  return {
    ...db,
    get state() {
      return db.state
    },
    async query<Row>(sql: string, params?: unknown[], options?: QueryOptions) {
      const key = JSON.stringify([sql, params, options?.tenant])
      const rows = (intact && answers.get(key)) || (await db.query(sql, params, options))
      if (intact) answers.set(key, rows)
      return structuredClone(rows) as Row[]
    },
    write: (sql, params, options) => changing(db.write(sql, params, options)),
    readOnly: (sql, options) => changing(db.readOnly(sql, options)),
    unguarded: (sql, options) => changing(db.unguarded(sql, options)),
  }
}
