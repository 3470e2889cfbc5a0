import type { HttpRecord } from '../../host/exchange.ts'

export default function HttpTab({ http }: { http: HttpRecord }) {
  return (
    <div className="traffic-scroll stack" role="group" aria-label="HTTP" tabIndex={0}>
      <Head line={`${http.method} ${http.url}`} headers={http.requestHeaders} />
      {http.status === undefined ? (
        <p className="muted">No HTTP response has arrived.</p>
      ) : (
        <Head line={`HTTP ${http.status}`} headers={http.responseHeaders} />
      )}
      {http.body && (
        <div>
          <h4 className="small">The start of the response’s body, as it came</h4>
          <pre>{http.body}</pre>
        </div>
      )}
    </div>
  )
}

function Head({ line, headers = {} }: { line: string; headers?: Record<string, string> }) {
  return (
    <pre>
      <b>{line}</b>
      {Object.entries(headers).map(([name, value]) => (
        <span key={name}>
          {'\n'}
          <span className="json-key">{name}</span>: {value}
        </span>
      ))}
    </pre>
  )
}
