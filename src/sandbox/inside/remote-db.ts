import { DatabaseError, type Database, type QueryOptions } from '../../db/database.ts'
import type { Order, Report } from '../messages.ts'
import { lineOf } from '../problem.ts'

type Answer = Extract<Order, { is: 'db' }>

/** The learner's `db`: each call is a message to the page. */
export function createRemoteDb(report: (report: Report) => void) {
  const waiting = new Map<number, (answer: Answer) => void>()
  let lastId = 0

  async function ask<T>(method: keyof Database, sql: string, params: unknown, { signal, tenant }: QueryOptions = {}) {
    // Made now, while the learner's line is still on the stack.
    const origin = new Error()
    const id = ++lastId
    const abort = () => report({ is: 'abort', id })
    signal?.throwIfAborted()
    report({ is: 'db', id, call: { method, sql, params, tenant }, line: lineOf(origin) })
    signal?.addEventListener('abort', abort)
    const { value, error } = await new Promise<Answer>((resolve) => waiting.set(id, resolve))
    signal?.removeEventListener('abort', abort)
    waiting.delete(id)
    if (error) throw Object.assign(new DatabaseError(error.kind, error.message, error.details), { stack: origin.stack })
    return value as T
  }

  const db: Database = {
    query: (sql, params, options) => ask('query', sql, params, options),
    write: (sql, params, options) => ask('write', sql, params, options),
    readOnly: (sql, options) => ask('readOnly', sql, [], options),
  }
  return { db, settle: (answer: Answer) => waiting.get(answer.id)?.(answer) }
}
