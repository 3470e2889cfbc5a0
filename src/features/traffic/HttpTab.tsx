import type { Exchange, HttpRecord } from '../../host/exchange.ts'
import { formatBytes } from '../../ui/format.ts'
import { explainHttp, HEADER_NOTES, isEventStream, HTTP_STATUSES } from './http-notes.ts'

export default function HttpTab({ exchange, explain }: { exchange: Exchange; explain: boolean }) {
  const { http, request, response } = exchange
  if (!http) return <p className="empty">This frame came inside the response to another HTTP request.</p>
  const sent = request.from === 'client' ? request : response

  return (
    <div className="traffic-scroll traffic-http" role="group" aria-label="HTTP" tabIndex={0}>
      <p className="small">{explainHttp(exchange, http)}</p>
      <div>
        <Head line={`${http.method} ${http.url}`} headers={http.requestHeaders} explain={explain} />
        {sent?.text && <p className="small muted">The body is the frame, {formatBytes(sent.bytes)}.</p>}
      </div>
      {http.status !== undefined && (
        <div data-tone={http.status < 400 ? 'ok' : 'danger'}>
          <Head
            line={`${http.status} ${HTTP_STATUSES[http.status]?.phrase ?? ''}`}
            headers={http.responseHeaders}
            explain={explain}
          />
          <Body http={http} />
        </div>
      )}
    </div>
  )
}

function Head({ line, headers = {}, explain }: { line: string; headers?: Record<string, string>; explain: boolean }) {
  return (
    <div className="json">
      <b>{line}</b>
      {Object.entries(headers).map(([name, value]) => (
        <div key={name}>
          <span className="json-key">{name}</span>: {value}
          {explain && HEADER_NOTES.has(name) && <p className="json-note">{HEADER_NOTES.get(name)}</p>}
        </div>
      ))}
    </div>
  )
}

function Body({ http }: { http: HttpRecord }) {
  const stream = isEventStream(http)
  if (!http.body) return stream && <p className="small muted">No event has come on this stream.</p>
  // Splitting on a capture group puts the event field names at the odd indexes.
  const parts = stream ? http.body.split(/^(event|data|id|retry)(?=:)/m) : [http.body]
  return (
    <>
      <p className="small muted">
        The body as it came (only the start of a long one){stream && '. A blank line ends each event'}:
      </p>
      <pre>
        {parts.map((part, index) =>
          index % 2 === 0 ? (
            part
          ) : (
            <b key={index} className="json-literal">
              {part}
            </b>
          ),
        )}
      </pre>
    </>
  )
}
