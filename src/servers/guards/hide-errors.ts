import type { Database } from '../../db/database.ts'
import type { Guard } from '../toolkit/guard.ts'
import { refuse } from '../toolkit/tool.ts'

/** Database errors reveal tables, columns and values, so they are logged and the caller gets a generic message. */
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

/** Hides database errors in the same way for resources and completions, which don't go through guards. */
export const withHiddenErrors = (db: Database): Database => ({
  query: <Row>(...args: Parameters<Database['query']>) => db.query<Row>(...args).catch(hide),
  write: <Row>(...args: Parameters<Database['write']>) => db.write<Row>(...args).catch(hide),
  readOnly: (...args) => db.readOnly(...args).catch(hide),
})
