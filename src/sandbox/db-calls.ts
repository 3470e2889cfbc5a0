import { z } from 'zod'
import { DatabaseError, LIMITS, type Database } from '../db/database.ts'
import { SANDBOX_LIMITS, type ToSandbox } from './messages.ts'

const DbCall = z.object({
  method: z.enum(['query', 'write', 'readOnly']),
  sql: z.string('The SQL must be a string.').max(LIMITS.sqlBytes, `The SQL is over ${LIMITS.sqlBytes / 1000} kB.`),
  params: z.array(z.unknown(), 'The parameters must be an array, as in db.query(sql, [name]).').optional(),
  tenant: z.string('The tenant must be a string.').max(200).optional(),
})

/**
 * Postgres's grants decide what may be read and changed. This refuses statements such as SET and PREPARE, whose
 * effects would outlast the call, in the one session that all servers share.
 */
const ALLOWED_STATEMENT =
  /^(?:[\s(]|--[^\n\r]*[\n\r]|\/\*(?:(?!\/\*|\*\/)[^])*\*\/)*(?:select|with|values|table|insert|update|delete|merge|explain)\b/i

function run(db: Database, call: unknown, signal: AbortSignal) {
  const parsed = DbCall.safeParse(call)
  if (!parsed.success) throw new Error(parsed.error.issues[0]?.message)
  const { method, sql, params, tenant } = parsed.data
  const caller = { signal, client: 'sandbox' }
  if (method === 'readOnly') return db.readOnly(sql, caller)
  if (!ALLOWED_STATEMENT.test(sql) || sql.includes('\0'))
    throw new Error(`db.${method} takes one statement about rows: SELECT, INSERT, UPDATE or DELETE.`)
  return db[method](sql.replace(/^\uFEFF/, ' '), params, { ...caller, tenant, nondeterministic: method === 'write' })
}

/** Validates and runs a database call from the learner's code. */
export async function answerDbCall(db: Database, id: number, call: unknown, signal: AbortSignal): Promise<ToSandbox> {
  try {
    const value = await run(db, call, signal)
    const size = JSON.stringify(value, (_, cell: unknown) => (typeof cell === 'bigint' ? 0 : cell)).length
    if (size > SANDBOX_LIMITS.messageChars)
      throw new Error(`The result is over ${SANDBOX_LIMITS.messageChars / 1e6} MB. Add a LIMIT, or select less.`)
    return { is: 'db', id, value }
  } catch (cause) {
    const { kind, message, details } =
      cause instanceof DatabaseError ? cause : new DatabaseError('sql', (cause as Error).message)
    return { is: 'db', id, error: { kind, message, details } }
  }
}
