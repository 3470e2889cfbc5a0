import { z } from 'zod'
import type { DatabaseError } from '../db/database.ts'
import { CONNECTABLE } from './importable.ts'

export const SANDBOX_LIMITS = {
  codeChars: 200_000,
  /** The size of one message, in either direction. */
  messageChars: 4_000_000,
  /** `messages` and `totalChars` are counted from the client's last call. */
  messages: 1_000,
  totalChars: 16_000_000,
  consoleChars: 4_000,
  /** How many of the learner's own clients may be connected at once. */
  connections: 16,
  busyMs: 3_000,
  /** The time to start, answer or report progress. Waiting for the database or a built-in server doesn't count. */
  answerMs: 5_000,
  /** The time for a whole request, including that waiting and whatever progress it reports. */
  longestMs: 60_000,
}

const text = (max: number) => z.string().transform((value) => value.slice(0, max))
const line = z.int().positive().optional()
const ms = z.number().min(0).max(1e9)

const Span = z.object({
  kind: z.enum(['guard', 'tool', 'query']),
  name: text(200),
  startMs: ms,
  durationMs: ms,
  failure: text(200).optional(),
  sql: text(2_000).optional(),
  rows: z.int().optional(),
})

export const LogEntry = z.object({
  at: z.iso.datetime(),
  requestId: z.union([text(200), z.number()]),
  tool: text(200),
  userId: text(200),
  durationMs: ms,
  ok: z.boolean(),
  errorCode: text(200).nullable(),
  reason: text(200).optional(),
  cause: text(2_000).optional(),
  spans: z.array(Span).transform((spans) => spans.slice(0, 100)),
})

/** Every message that the sandbox may send. It is sent as JSON text, so that its size can be checked before parsing. */
export const FromSandbox = z.discriminatedUnion('is', [
  z.object({ is: z.literal('started') }),
  z.object({ is: z.literal('pong') }),
  z.object({ is: z.literal('looping'), line }),
  z.object({ is: z.literal('frame'), frame: z.unknown() }),
  z.object({ is: z.literal('log'), entry: z.unknown() }),
  z.object({
    is: z.literal('problem'),
    message: text(2_000),
    line,
    fatal: z.boolean(),
    wrongResult: z.boolean().optional(),
  }),
  z.object({
    is: z.literal('console'),
    level: z.enum(['log', 'warn', 'error']),
    text: text(SANDBOX_LIMITS.consoleChars + 100),
    line,
  }),
  z.object({ is: z.literal('db'), id: z.int(), call: z.unknown(), line }),
  z.object({ is: z.literal('abort'), id: z.int() }),
  z.object({ is: z.literal('connect'), id: z.int(), server: z.enum(CONNECTABLE), token: text(8_000).optional(), line }),
  z.object({ is: z.literal('to-server'), id: z.int(), frame: z.unknown() }),
  z.object({ is: z.literal('disconnect'), id: z.int() }),
])
export type FromSandbox = z.infer<typeof FromSandbox>
export type ConsoleLine = Omit<Extract<FromSandbox, { is: 'console' }>, 'is'>

/** Every message that the page sends to the sandbox. */
export type ToSandbox =
  | { is: 'start'; code: string; token?: string; clientScript?: string }
  | { is: 'ping' }
  | { is: 'frame'; frame: unknown }
  | { is: 'connected'; id: number }
  | { is: 'from-server'; id: number; frame: unknown }
  | { is: 'disconnected'; id: number; reason: string }
  | { is: 'db'; id: number; value?: unknown; error?: Pick<DatabaseError, 'kind' | 'message' | 'details'> }
