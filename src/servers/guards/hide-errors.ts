import type { Database } from '../../db/database.ts'
import type { Guard } from '../toolkit/guard.ts'
import { refuse } from '../toolkit/tool.ts'

/** A database's error names tables, columns and values. The operator gets it; the caller does not. */
export const hideErrors: Guard = async (call, next) => {
  try {
    return await next()
  } catch (error) {
    call.cause = error instanceof Error ? error.message : String(error)
    return refuse(
      'internal',
      'The server could not finish this call. Your arguments were fine; the cause is in its log.',
    )
  }
}

const hide = (cause: unknown) => Promise.reject(new Error('The server could not read its data.', { cause }))

/** The same for resources and completions, which pass no guard. */
export const withHiddenErrors = (db: Database): Database => ({
  query: <Row>(...args: Parameters<Database['query']>) => db.query<Row>(...args).catch(hide),
  write: <Row>(...args: Parameters<Database['write']>) => db.write<Row>(...args).catch(hide),
  readOnly: (...args) => db.readOnly(...args).catch(hide),
})
