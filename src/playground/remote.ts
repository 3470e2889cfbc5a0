import type { ClientHandlers } from '../host/clients.ts'
import { openConnection } from '../host/connection.ts'
import type { ConnectionInfo } from '../host/exchange.ts'
import { toFailure } from '../host/failure.ts'
import { httpChannel } from '../host/http-channel.ts'
import type { WireLog } from '../host/wire-log.ts'

const CONNECT_MS = 10_000

function parseUrl(typed: string) {
  const text = typed.trim()
  const local = /^(localhost|127\.|\[::1\])/i.test(text)
  const address = /^[a-z][a-z\d+.-]*:\/\//i.test(text) ? text : `${local ? 'http' : 'https'}://${text}`
  const url = URL.canParse(address) ? new URL(address) : undefined
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error('That is not an HTTP address. One looks like http://127.0.0.1:3001/mcp.')
  if (url.username || url.password)
    throw new Error('Take the name and password out of the address, and give a token instead.')
  return url
}

function unreachable(url: URL) {
  const origin = globalThis.location?.origin ?? 'this page'
  const mixed =
    origin.startsWith('https:') && url.protocol === 'http:' && !/^(localhost|127\.|\[::1\])/.test(url.hostname)
  if (mixed) return `A page served over HTTPS may not call ${url.origin}. Use an https address, or one on localhost.`
  return (
    `No readable answer came from ${url.origin}, and a browser does not say why. Check that the server is running, and ` +
    `that its CORS settings allow the origin ${origin} with the headers Content-Type, Authorization, ` +
    `Mcp-Protocol-Version, Mcp-Method, Mcp-Name and Mcp-Session-Id, and expose Mcp-Session-Id. ` +
    `For mcp-playground serve, add --allow-origin ${origin}. If the browser asks about your local network, allow it.`
  )
}

function explainFailure(error: unknown, url: URL, lastStatus?: number) {
  if (lastStatus === undefined) return unreachable(url)
  if (lastStatus === 401) return 'The server answered 401: it wants a bearer token, or does not accept this one.'
  if (lastStatus === 403) return 'The server answered 403: it refuses this token, or requests from this origin.'
  if (lastStatus === 404 || lastStatus === 405)
    return `The server answered ${lastStatus}. Check the path, which is often /mcp. The deprecated HTTP+SSE transport is not supported.`
  const failure = toFailure(error)
  return `${url.origin} did not answer as an MCP server does. ${'message' in failure ? failure.message.slice(0, 300) : ''}`
}

/** Any Streamable HTTP server. One that doesn't speak 2026-07-28 is tried again in 2025-11-25. */
export async function connectRemote(
  wire: WireLog,
  newLine: (revision: ConnectionInfo['revision']) => ConnectionInfo,
  target: { url: string; token?: string; revision: ConnectionInfo['revision'] },
  hooks: ClientHandlers,
) {
  const url = parseUrl(target.url)
  let lastStatus: number | undefined
  async function send(address: URL, init: RequestInit) {
    const response = await fetch(address, { ...init, credentials: 'omit', referrerPolicy: 'no-referrer' }).catch(
      (cause: unknown) => {
        throw init.signal?.aborted ? cause : new Error(unreachable(url), { cause })
      },
    )
    lastStatus = response.status
    return response
  }

  async function attempt(revision: ConnectionInfo['revision']) {
    const channel = await httpChannel(wire, newLine(revision), { url, token: target.token, fetch: send })
    const timer = setTimeout(() => void channel.transport.close(), CONNECT_MS)
    return openConnection(wire, channel, hooks).finally(() => clearTimeout(timer))
  }

  try {
    return await attempt(target.revision).catch((error: unknown) => {
      if (target.revision === '2025-11-25' || lastStatus === 401) throw error
      return attempt('2025-11-25')
    })
  } catch (cause) {
    throw new Error(explainFailure(cause, url, lastStatus), { cause })
  }
}
