import type { Database } from '../../db/database.ts'
import { namesAnswer, type Answer } from '../../host/agent/answer.ts'
import { TENANT } from './questions.ts'

export type GroundTruth = ReturnType<typeof createGroundTruth>

/** Queries Postgres directly, without a server or a model, for a task's subject and its expected answer. */
export function createGroundTruth(db: Database, seed: number) {
  async function column(sql: string, ...params: unknown[]) {
    const rows = await db.query<Record<string, string | number>>(sql, params, { tenant: TENANT })
    return rows.flatMap((row) => Object.values(row).slice(0, 1).map(String))
  }

  return {
    column,
    /** One of the query's rows, always the same for a seed and a task. Undefined if the data has none. */
    async draw<Row>(task: string, sql: string) {
      const shuffled = `SELECT * FROM (${sql}) candidate ORDER BY md5($1 || candidate::text) LIMIT 1`
      return (await db.query<Row>(shuffled, [`${seed} ${task}`], { tenant: TENANT }))[0]
    },
    async number(sql: string, ...params: unknown[]): Promise<Answer> {
      return { is: 'number', number: Number((await column(sql, ...params))[0]) }
    },
    names: async (sql: string, ...params: unknown[]) => namesAnswer(await column(sql, ...params)),
  }
}
