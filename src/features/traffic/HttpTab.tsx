import type { Exchange, HttpRecord } from '../../host/exchange.ts'
import { parseJson } from '../../host/json.ts'
import { formatBytes } from '../../ui/format.ts'
import { JsonView } from '../../ui/JsonView.tsx'
import { explainHttp, HEADER_NOTES, isEventStream, HTTP_STATUSES, PARAMETER_NOTES } from './http-notes.ts'

export default function HttpTab({ exchange, explain }: { exchange: Exchange; explain: boolean }) {
  const { http, request, response } = exchange
  if (!http) return <p className="empty">This frame came inside the response to another HTTP request.</p>
  if (exchange.kind === 'http' && exchange.oauth) return <OAuthStep exchange={exchange} http={http} explain={explain} />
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

function OAuthStep({ exchange, http, explain }: { exchange: Exchange; http: HttpRecord; explain: boolean }) {
  const { text } = exchange.request
  const { status, body = '', responseHeaders } = http
  const [address, query = ''] = body.split('?')
  return (
    <div className="traffic-scroll traffic-http" role="group" aria-label="HTTP" tabIndex={0}>
      <div>
        <Head line={`${http.method} ${http.url}`} headers={http.requestHeaders} explain={explain} />
        {text.startsWith('{') ? <Text text={text} /> : <Parameters text={text} explain={explain} />}
      </div>
      {status !== undefined && (
        <div data-tone={status < 400 ? 'ok' : 'danger'}>
          <Head line={`${status} ${HTTP_STATUSES[status]?.phrase ?? ''}`} headers={responseHeaders} explain={explain} />
          <Text text={body} />
        </div>
      )}
      {exchange.oauth === 'authorize' && body && (
        <div data-tone={exchange.status === 'ok' ? 'ok' : 'danger'}>
          <Head line={`The browser came back to ${address}`} explain={explain} />
          <Parameters text={query} explain={explain} />
        </div>
      )}
    </div>
  )
}

const Text = ({ text }: { text: string }) =>
  parseJson(text) === undefined ? text && <pre>{text}</pre> : <JsonView text={text} />

/** The fields of a query or a form, decoded. */
function Parameters({ text, explain }: { text: string; explain: boolean }) {
  return (
    <div className="json">
      {[...new URLSearchParams(text)].map(([name, value], index) => (
        <div key={index}>
          <span className="json-key">{name}</span> = {value}
          {explain && PARAMETER_NOTES.has(name) && <p className="json-note">{PARAMETER_NOTES.get(name)}</p>}
        </div>
      ))}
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
