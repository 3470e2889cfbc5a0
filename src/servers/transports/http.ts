import { ProtocolErrorCode, readRequestBody } from '@modelcontextprotocol/server'
import type { Observe } from '../middleware/log-calls.ts'
import type { Service } from '../service.ts'
import { MESSAGE_BYTES, refusalOf, TOO_LARGE } from './message-limits.ts'
import { serveBothRevisions } from './revisions.ts'
import { conformRefusal, refuseCursors, sendLegacyCodes } from './spec.ts'

const MAX_SESSIONS = 100
const { InvalidRequest, ParseError } = ProtocolErrorCode

const refusal = (status: number, code: number, message: string, headers?: HeadersInit) =>
  Response.json({ jsonrpc: '2.0', error: { code, message } }, { status, headers })

/** Streamable HTTP as a function from Request to Response, so that the page and a real port run the same code. */
export function serveHttp(service: Service, observe: Observe) {
  const mcp = serveBothRevisions(({ authInfo }) => refuseCursors(service.open({ token: authInfo?.token, observe })), {
    maxSessions: MAX_SESSIONS,
    onSession: sendLegacyCodes,
  })
  const stopWatching = service.watchLists?.(mcp.listChanged)

  async function route(request: Request): Promise<Response> {
    const token = request.headers.get('authorization')?.replace(/^bearer\s+/i, '')
    if (token !== undefined && service.verify && !(await service.verify(token)))
      return refusal(401, InvalidRequest, 'This token is not valid.', {
        'WWW-Authenticate': 'Bearer realm="mcp-playground", error="invalid_token"',
      })
    const parsedBody = request.method === 'POST' ? await readMessage(request) : undefined
    if (parsedBody instanceof Response) return parsedBody
    const authInfo = token === undefined ? undefined : { token, clientId: 'unknown', scopes: [] }
    return mcp.fetch(request, { authInfo, parsedBody })
  }

  return {
    fetch: (request: Request) => route(request).then(conformRefusal),
    async close() {
      stopWatching?.()
      await mcp.close()
    },
  }
}

/** Returns the parsed body, or a Response that refuses it. */
async function readMessage(request: Request): Promise<unknown> {
  const body = await readRequestBody(request, MESSAGE_BYTES)
  if (body.tooLarge) return refusal(413, InvalidRequest, TOO_LARGE)
  const reason = refusalOf(body.text)
  if (reason) return refusal(400, InvalidRequest, reason)
  try {
    return JSON.parse(body.text)
  } catch {
    return refusal(400, ParseError, 'Parse error: Invalid JSON')
  }
}
