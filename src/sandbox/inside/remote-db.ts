import { DatabaseError, type Database, type QueryOptions } from '../../db/database.ts'
import type { ToSandbox, FromSandbox } from '../messages.ts'
import { lineOf } from '../problem.ts'

type Answer = Extract<ToSandbox, { is: 'db' }>

/** The learner's `db`: each call is a message to the page. */
export function createRemoteDb(post: (message: FromSandbox) => void) {
  const waiting = new Map<number, (answer: Answer) => void>()
  let lastId = 0

  async function call<T>(method: keyof Database, sql: string, params: unknown, { signal, tenant }: QueryOptions = {}) {
    // This error is created now, while the learner's line is still on the stack.
    const origin = new Error()
    const id = ++lastId
    const abort = () => post({ is: 'abort', id })
    signal?.throwIfAborted()
    post({ is: 'db', id, call: { method, sql, params, tenant }, line: lineOf(origin) })
    signal?.addEventListener('abort', abort)
    const { value, error } = await new Promise<Answer>((resolve) => waiting.set(id, resolve))
    signal?.removeEventListener('abort', abort)
    waiting.delete(id)
    if (error) throw Object.assign(new DatabaseError(error.kind, error.message, error.details), { stack: origin.stack })
    return value as T
  }

  const db: Database = {
    query: (sql, params, options) => call('query', sql, params, options),
    write: (sql, params, options) => call('write', sql, params, options),
    readOnly: (sql, options) => call('readOnly', sql, [], options),
  }
  return { db, onAnswer: (answer: Answer) => waiting.get(answer.id)?.(answer) }
}
