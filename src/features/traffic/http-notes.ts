import type { Exchange, HttpRecord } from '../../host/exchange.ts'

export const HTTP_STATUSES: Record<number, { phrase: string; meaning?: string }> = {
  200: { phrase: 'OK' },
  201: { phrase: 'Created' },
  202: { phrase: 'Accepted', meaning: 'The server took the frame. No reply is due, so there is no body.' },
  204: { phrase: 'No Content' },
  400: { phrase: 'Bad Request', meaning: 'The server could not accept the frame, or its headers.' },
  401: {
    phrase: 'Unauthorized',
    meaning: 'The token is missing or not valid. WWW-Authenticate tells the client what to bring.',
  },
  403: { phrase: 'Forbidden', meaning: 'This origin, or this token’s scope, is not allowed.' },
  404: { phrase: 'Not Found', meaning: 'The server knows no such address, method or session.' },
  405: { phrase: 'Method Not Allowed', meaning: 'A server may decline a GET stream or a DELETE in this way.' },
  406: { phrase: 'Not Acceptable', meaning: 'A client must accept both JSON and event streams.' },
  413: { phrase: 'Content Too Large', meaning: 'The body is past the server’s limit.' },
  415: { phrase: 'Unsupported Media Type' },
  429: { phrase: 'Too Many Requests' },
  500: { phrase: 'Internal Server Error' },
}

export const HEADER_NOTES = new Map(
  Object.entries({
    accept: 'The forms of reply that the client can read. The server picks one.',
    authorization: 'The caller’s token, sent with every request. It is masked here.',
    'content-type': 'The form of the body: one JSON frame, or a stream of events.',
    'mcp-protocol-version': 'The revision in use.',
    'mcp-method': 'Repeats the frame’s method, so that a gateway can route it without reading the body.',
    'mcp-name': 'Repeats the name of the tool or prompt, or the resource’s address, for the same reason.',
    'mcp-session-id': 'Given by the server at the handshake, and sent back from then on. 2026 has no sessions.',
    'last-event-id': 'Where a broken stream should resume. 2026 does not resume streams.',
    'www-authenticate': 'Which kind of credential the server wants, and what was wrong with this one.',
    'x-accel-buffering': 'Asks proxies to pass each event on at once.',
  }),
)

export const PARAMETER_NOTES = new Map(
  Object.entries({
    code_challenge: 'The hash of a secret that the client has just made up.',
    code_verifier: 'That secret. Without it, a stolen code is of no use.',
    code: 'Stands for the user’s consent. It can be traded for a token once.',
    state: 'A random value that must come back unchanged, so that nobody can slip in another sign-in.',
    iss: 'Who answered. It must be the authorization server that the user was sent to.',
    resource: 'The MCP server that the token is for. It becomes the token’s audience.',
    scope: 'What the token may be used for.',
    redirect_uri: 'Where the user is sent back to. It must be one that the client registered.',
  }),
)

export const isEventStream = (http: HttpRecord) =>
  /^text\/event-stream/i.test(http.responseHeaders?.['content-type'] ?? '')

export function explainHttp({ request, status }: Exchange, http: HttpRecord): string {
  if (request.from === 'server') return 'The request came on an event stream. This POST carried the client’s reply.'
  if (http.status === undefined) return status === 'waiting' ? 'No HTTP response yet.' : 'No HTTP response came.'
  if (http.status !== 200) return HTTP_STATUSES[http.status]?.meaning ?? ''
  if (http.method === 'DELETE') return 'The server has ended the session.'
  if (http.method === 'GET') return 'On this stream the server can speak first, for as long as it is open.'
  if (isEventStream(http)) return 'The server chose an event stream, so other frames can come before the reply.'
  return 'The reply came as one JSON body. HTTP says 200 even when a tool fails.'
}
