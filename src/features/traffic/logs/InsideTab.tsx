import { EyeOff } from 'lucide-react'
import { serverInfo } from '../../../servers/registry.ts'
import type { Exchange } from '../../../host/exchange.ts'
import { LOGGED, type LoggedCall } from '../../../playground/call-log.ts'
import { useLogChanges } from './store.ts'
import { logs } from '../../engines.ts'
import { clockStepMs, formatMs, roundMs } from '../../../ui/format.ts'
import type { SourceTarget } from '../../source/SourceDialog.tsx'
import './inside.css'
import { Waterfall } from './Waterfall.tsx'

interface Props {
  exchange: Exchange
  onSource: (target: SourceTarget) => void
}

export default function InsideTab({ exchange, onSource }: Props) {
  useLogChanges()
  const calls = logs.of(exchange)
  return (
    <div className="traffic-scroll inside" role="group" aria-label="Inside the server" tabIndex={0}>
      <p className="muted">
        <EyeOff aria-hidden /> Operator’s view: this never crossed the wire.
      </p>
      {calls.length === 0 && <p className="empty">{whyNothing(exchange)}</p>}
      {calls.map((call) => (
        <div key={call.id}>
          <LogLine {...call} />
          {call.cause && (
            <p className="notice" data-tone="danger">
              <b>Cause, kept from the caller:</b> {call.cause}
            </p>
          )}
          <Waterfall call={call} onSource={onSource} />
          {!call.spans.some(({ kind }) => kind === 'tool') && (
            <p>The handler did not run: a guard {call.ok ? 'answered for it' : 'stopped the call'}.</p>
          )}
        </div>
      ))}
      {calls.length > 0 && (
        <p className="muted">
          Each guard wraps all below it, so “Own” leaves out what ran inside. Times are good to about{' '}
          {formatMs(clockStepMs())} in this browser. Pick a name to read its source.
        </p>
      )}
    </div>
  )
}

function LogLine({ tool, userId, durationMs, ok, errorCode, reason, traceId }: LoggedCall) {
  const line = { tool, userId, durationMs: roundMs(durationMs), ok, errorCode, reason, traceId }
  return (
    <pre role="group" aria-label="Log line" className="inside-line">
      {Object.entries(line)
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => (
          <span key={key}>
            <span className="json-key">{key}</span>={JSON.stringify(value)}{' '}
          </span>
        ))}
    </pre>
  )
}

function whyNothing(exchange: Exchange) {
  const { server, method, status, kind } = exchange
  if (serverInfo(server).kind === 'url')
    return 'This server runs elsewhere, so only its own operator can see inside it.'
  if (!LOGGED.includes(method ?? '') || kind !== 'request')
    return 'Only tool calls, resource reads and prompts are logged.'
  if (status === 'waiting') return 'The call is still running. Its log line is written when it ends.'
  if (status === 'http-error') return 'HTTP turned this request away before it reached the guards.'
  if (logs.mayHaveLost(exchange)) return 'The log has no line for this call. Lines as old were cleared or dropped.'
  if (status === 'cancelled') return 'No log line so far: the call is still winding down, or never began.'
  if (serverInfo(server).kind === 'learner')
    return 'No log line. Your server logs a call only if it passes the guard logCalls(log).'
  return 'No log line: this request never reached the guards.'
}
