import { createParser } from 'eventsource-parser'
import { JSON_LIMITS, pastJsonLimits } from '../json-limits.ts'
import type { Exchange, HttpRecord, Status } from './exchange.ts'
import { messageOf } from './failure.ts'
import { isRecord, parseJson } from './json.ts'
import type { WireLog } from './wire-log.ts'

export type Fetch = (url: URL, init: RequestInit) => Promise<Response>

/** The most that is read of one HTTP response. */
const RESPONSE_LIMITS = { bytes: JSON_LIMITS.length, frames: 10_000 }
const BODY_KEPT = 8_000

const NO_REPLY = 'The server ended its response without a reply to this request.'
const BROKE_OFF = 'The connection broke before the reply came. The server may have stopped, and may have done the work.'

class TooLarge extends Error {
  constructor(limit: string) {
    super(`The server’s response went on past ${limit}, which is all that this host reads.`)
  }
}

/** How an HTTP response ended. */
export interface ResponseEnd {
  /** What to tell of a request that it left without a reply. */
  problem: string
  /** The id of its last event, from which the SDK will try to resume the stream. */
  resumeFrom?: string
  tooLarge?: boolean
}

interface Options {
  wire: WireLog
  exchange: Exchange
  fetch: Fetch
  maskToken: (text: string) => string
  /** Records a frame of the server's. */
  onFrame: (text: string, message: unknown) => void
  onEnd: (end: ResponseEnd) => void
}

/**
 * Makes one HTTP request, and records its headers, its status and the start of its body on the exchange. Frames are
 * taken from the bytes here, since the SDK's parsing rounds numbers and drops whatever it can't read.
 */
export async function recordedFetch(options: Options, url: URL, init: RequestInit) {
  const { wire, exchange, fetch, maskToken, onFrame, onEnd } = options
  const maskHeaders = (headers: Headers) =>
    Object.fromEntries(
      [...headers].map(([name, value]) => [
        name,
        name === 'authorization' ? value.replace(/\S+$/, '••••') : maskToken(value),
      ]),
    )
  // Some servers take their key in the query.
  const address = maskToken(url.origin + url.pathname) + url.search.replace(/=[^&]*/g, '=••••')

  let http: HttpRecord = {
    method: init.method ?? 'GET',
    url: address,
    requestHeaders: maskHeaders(new Headers(init.headers)),
  }
  const updateHttp = (change: Partial<HttpRecord>) => wire.amend(exchange.id, { http: (http = { ...http, ...change }) })
  const keepBody = (body: string) => updateHttp({ body: maskToken(body).slice(0, BODY_KEPT) })
  const settle = (status: Status) => wire.settle(exchange.id, status)

  function onFailure(error: unknown, end: ResponseEnd) {
    // In 2026-07-28, a client cancels a request by closing its HTTP stream.
    if (init.signal?.aborted) settle(wire.get(exchange.id)?.status === 'listening' ? 'unanswered' : 'cancelled')
    else onEnd(error instanceof TooLarge ? { problem: error.message, tooLarge: true } : end)
  }

  function readFrame(text: string) {
    const message = parseJson(text)
    onFrame(text, message)
    if (message === undefined) return `The server’s reply is ${pastJsonLimits(text) ?? 'not valid JSON'}.`
  }

  async function readWhole(response: Response) {
    const decoder = new TextDecoder()
    let text = ''
    const collect = new WritableStream<Uint8Array>({
      write: (chunk) => void (text += decoder.decode(chunk, { stream: true })),
    })
    await response.body
      ?.pipeThrough(sizeLimit())
      .pipeTo(collect)
      .catch((error: unknown) => {
        onFailure(error, { problem: BROKE_OFF })
        throw error
      })
    if (text) keepBody(text)
    if (response.ok) {
      if (exchange.kind === 'http') settle('ok')
      const mayHoldReply = response.status !== 202 && (exchange.kind === 'request' || exchange.kind === 'stray')
      const problem = text && mayHoldReply ? readFrame(text) : undefined
      onEnd({ problem: problem ?? NO_REPLY })
    } else {
      const message = parseJson(text)
      const isReply = exchange.kind === 'request' && isRecord(message) && message.id === exchange.rpcId && message.error
      if (isReply) onFrame(text, message)
      else wire.amend(exchange.id, { status: 'http-error' })
      onEnd({
        problem: `The stream broke off, and the server answered HTTP ${response.status} when asked to resume it.`,
      })
    }
    return new Response(text || null, response)
  }

  function readEvents(body: ReadableStream<Uint8Array>) {
    if (exchange.kind === 'http') settle('listening')
    const decoder = new TextDecoder()
    let start = ''
    let frames = 0
    let resumeFrom: string | undefined
    const parser = createParser({
      onEvent({ id, event = 'message', data }) {
        resumeFrom = id || resumeFrom
        if (!data || event !== 'message') return
        if (++frames > RESPONSE_LIMITS.frames)
          throw new TooLarge(`${RESPONSE_LIMITS.frames.toLocaleString('en')} frames`)
        const problem = readFrame(data)
        // Text such as "ping" only keeps the stream open. An unreadable object was most likely the reply.
        if (problem && exchange.status === 'waiting' && exchange.kind === 'request' && data.trimStart().startsWith('{'))
          onEnd({ problem })
      },
    })
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        const text = decoder.decode(chunk, { stream: true })
        if (start.length < BODY_KEPT) keepBody((start += text))
        parser.feed(text)
        controller.enqueue(chunk)
      },
    })
    body
      .pipeThrough(sizeLimit())
      .pipeTo(writable, { signal: init.signal ?? undefined })
      .then(
        () => onEnd({ problem: NO_REPLY, resumeFrom }),
        (error: unknown) => onFailure(error, { problem: BROKE_OFF, resumeFrom }),
      )
    return readable
  }

  updateHttp({})
  const response = await fetch(url, init).catch((error: unknown) => {
    onFailure(error, { problem: messageOf(error) })
    throw error
  })
  updateHttp({ status: response.status, responseHeaders: maskHeaders(response.headers) })
  // The SDK decides whether to follow a redirect.
  if (isRedirect(response)) return response
  const isStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '')
  return response.ok && isStream && response.body
    ? new Response(readEvents(response.body), response)
    : readWhole(response)
}

export const isRedirect = ({ type, status }: Response) => type === 'opaqueredirect' || status === 307 || status === 308

function sizeLimit() {
  let bytes = 0
  return new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((bytes += chunk.length) > RESPONSE_LIMITS.bytes) throw new TooLarge(`${RESPONSE_LIMITS.bytes / 1e6} MB`)
      controller.enqueue(chunk)
    },
  })
}
