import type { OAuthStep } from './oauth/steps.ts'

export const REVISIONS = ['2026-07-28', '2025-11-25'] as const
export type Revision = (typeof REVISIONS)[number]
/** Every revision before 2026-07-28 starts with `initialize`. Revisions are dates, so they sort as text. */
export const hasSessions = (revision: string) => revision < REVISIONS[0]
export type TransportKind = 'memory' | 'http'

/** One message, as it crossed the transport. */
export interface Frame {
  /** Its position among all frames, so that overlapping exchanges can be put in order. */
  seq: number
  /** Milliseconds since 1970, with fractions. */
  at: number
  from: 'client' | 'server'
  text: string
  bytes: number
}

/** The HTTP request and response that carried an exchange. Credentials are masked. */
export interface HttpRecord {
  method: string
  url: string
  requestHeaders: Record<string, string>
  status?: number
  responseHeaders?: Record<string, string>
  /** The start of the response's body, event-stream framing included. */
  body?: string
}

/** Which connection a frame belongs to. */
export interface ConnectionInfo {
  connection: number
  /** The server whose own client made this connection, such as a gateway. Without it, the client is the host's. */
  client?: string
  server: string
  /** The one that was agreed, which may be older than any in `REVISIONS`. */
  revision: string
  transport: TransportKind
}

export type Status =
  | 'waiting'
  | 'listening' // a stream that is meant to stay open
  | 'sent' // a notification: no reply is due
  | 'ok'
  | 'input-required'
  | 'tool-error'
  | 'protocol-error'
  | 'http-error'
  | 'cancelled'
  | 'unanswered'

/** A request with its response, or a frame that stands alone. Never mutated: a change replaces it. */
export interface Exchange extends ConnectionInfo {
  id: number
  /** `stray` is a malformed frame or a reply to nothing; `http` carries no JSON-RPC: a GET, a DELETE or OAuth. */
  kind: 'request' | 'notification' | 'stray' | 'http'
  method: string
  /** The tool, prompt or URI that it names. */
  subject?: string
  rpcId?: string | number
  status: Status
  /** Why it is unanswered, where that is known. */
  problem?: string
  request: Frame
  response?: Frame
  http?: HttpRecord
  /** Its part in a sign-in. The request of an OAuth step holds its body or query, with the secrets masked. */
  oauth?: OAuthStep
}
