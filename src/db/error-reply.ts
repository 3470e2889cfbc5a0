import { DatabaseError } from './database.ts'
import type { Reply } from './messages.ts'

/** `postMessage` drops an Error's custom fields, so errors leave the worker as plain objects. */
export function errorReply(error: unknown): Reply {
  if (error instanceof DatabaseError)
    return { error: { kind: error.kind, message: error.message, details: error.details } }
  return { error: { kind: 'crashed', message: error instanceof Error ? error.message : String(error), details: {} } }
}
