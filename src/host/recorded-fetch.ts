import type { Exchange, HttpRecord, Status } from './exchange.ts'
import type { WireLog } from './wire-log.ts'

export type Fetch = (url: URL, init: RequestInit) => Promise<Response>

const BODY_KEPT = 8_000

interface Options {
  wire: WireLog
  exchange: Exchange
  fetch: Fetch
  maskToken: (text: string) => string
}

/** Makes one HTTP request, and records its headers, status and the start of its body on the exchange. */
export async function recordedFetch({ wire, exchange, fetch, maskToken }: Options, url: URL, init: RequestInit) {
  const maskHeaders = (headers: Headers) =>
    Object.fromEntries(
      [...headers].map(([name, value]) => [name, name === 'authorization' ? 'Bearer ••••' : maskToken(value)]),
    )
  // Some servers take their key in the query.
  const address = maskToken(url.origin + url.pathname) + url.search.replace(/=[^&]*/g, '=••••')

  let http: HttpRecord = {
    method: init.method ?? 'GET',
    url: address,
    requestHeaders: maskHeaders(new Headers(init.headers)),
  }
  const updateHttp = (change: Partial<HttpRecord>) => wire.amend(exchange.id, { http: (http = { ...http, ...change }) })
  function settle(status: Status) {
    const current = wire.get(exchange.id)?.status
    if (current === 'waiting' || current === 'listening') wire.amend(exchange.id, { status })
  }

  updateHttp({})
  // In 2026-07-28, a client cancels a request by closing its HTTP stream.
  const onAborted = () => settle(wire.get(exchange.id)?.status === 'listening' ? 'unanswered' : 'cancelled')
  const response = await fetch(url, init).catch((error: unknown) => {
    settle(init.signal?.aborted ? 'cancelled' : 'unanswered')
    throw error
  })
  updateHttp({ status: response.status, responseHeaders: maskHeaders(response.headers) })

  if (!response.ok) {
    updateHttp({ body: maskToken(await response.clone().text()).slice(0, BODY_KEPT) })
    wire.amend(exchange.id, { status: 'http-error' })
    return response
  }
  if (exchange.kind === 'http') settle(http.method === 'GET' ? 'listening' : 'ok')
  if (!response.body) return response

  const decoder = new TextDecoder()
  let body = ''
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if (body.length < BODY_KEPT)
        updateHttp({ body: maskToken((body += decoder.decode(chunk, { stream: true }))).slice(0, BODY_KEPT) })
      controller.enqueue(chunk)
    },
  })
  response.body
    .pipeTo(writable, { signal: init.signal ?? undefined })
    .then(() => exchange.kind === 'http' && settle('unanswered'))
    .catch(() => (init.signal?.aborted ? onAborted() : settle('unanswered')))
  return new Response(readable, response)
}
