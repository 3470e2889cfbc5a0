import type { Exchange } from '../../../host/exchange.ts'
import { STATUSES } from '../../traffic/status.tsx'

const HTTP_REFUSALS: Record<number, string> = {
  400: 'The body, or a header that must agree with it, is not what this revision asks for.',
  401: 'The token is missing or not valid.',
  403: 'The server refuses this caller or this origin.',
  404: 'The server knows no such method, session or path.',
  413: 'The body is larger than the server accepts.',
}

/** Explains what happened to a raw frame, especially when no reply came. */
export function explainOutcome({ kind, status, response, http, problem }: Exchange): string {
  if (status === 'http-error')
    return `Refused with HTTP ${http?.status}. ${HTTP_REFUSALS[http?.status ?? 0] ?? 'The body below may say why.'}`
  if (response) return STATUSES[status].meaning ?? 'The server answered with a result that repeats your id.'
  if (problem) return problem
  if (http && http.status === undefined) return 'Silence: no HTTP response came. The server may be slow or gone.'

  const silence = http ? `HTTP ${http.status}, and no frame.` : 'Silence.'
  if (kind === 'notification') return `${silence} A frame with no id is a notification, and no reply is due.`
  if (status === 'listening') return 'This request opens a stream. Traffic shows whatever arrives on it.'
  return (
    `${silence} A server drops what it cannot read as a JSON-RPC request` +
    (http ? '.' : ': in memory, no HTTP status can say so.') +
    (kind === 'request' ? ' Check jsonrpc, id and params. If they are right, a late reply will show in Traffic.' : '')
  )
}
