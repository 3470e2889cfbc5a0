import { DatabaseError } from './database.ts'
import type { Reply } from './messages.ts'

/** An Error loses its own fields on the way out of a worker. */
export function failure(error: unknown): Reply {
  if (error instanceof DatabaseError)
    return { error: { kind: error.kind, message: error.message, details: error.details } }
  return { error: { kind: 'crashed', message: error instanceof Error ? error.message : String(error), details: {} } }
}
