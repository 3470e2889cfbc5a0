import type { ClientHandlers } from '../host/clients.ts'
import { openConnection } from '../host/connection.ts'
import type { ConnectionInfo } from '../host/exchange.ts'
import { toFailure } from '../host/failure.ts'
import { httpChannel } from '../host/http-channel.ts'
import type { WireLog } from '../host/wire-log.ts'
import { parseUrl, whyUnreachable } from './address.ts'

const CONNECT_MS = 10_000

function explainFailure(error: unknown, url: URL, lastStatus?: number) {
  if (lastStatus === undefined) return whyUnreachable(url)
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
        throw init.signal?.aborted ? cause : new Error(whyUnreachable(url), { cause })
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
