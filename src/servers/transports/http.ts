import {
  createMcpHandler,
  isJSONRPCRequest,
  isLegacyRequest,
  ProtocolErrorCode,
  readRequestBody,
  WebStandardStreamableHTTPServerTransport,
  type McpServer,
} from '@modelcontextprotocol/server'
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js'
import type { Observe } from '../middleware/log-calls.ts'
import type { Service } from '../service.ts'
import { MESSAGE_BYTES, refusalOf, TOO_LARGE } from './message-limits.ts'
import { conformRefusal, refuseCursors, sendLegacyCodes } from './spec.ts'

const MAX_SESSIONS = 100
const { InvalidRequest, ParseError } = ProtocolErrorCode

interface Session {
  token?: string
  server: McpServer
  transport: WebStandardStreamableHTTPServerTransport
}

const refusal = (status: number, code: number, message: string, headers?: HeadersInit) =>
  Response.json({ jsonrpc: '2.0', error: { code, message } }, { status, headers })

/** Streamable HTTP as a function from Request to Response, so that the page and a real port run the same code. */
export function serveHttp(service: Service, observe: Observe) {
  const open = (token?: string) => refuseCursors(service.open({ token, observe }))
  // 2026-07-28 has no sessions. The SDK's own fallback for 2025-11-25 has none either, and so loses elicitation,
  // cancellation and list changes; older clients get real sessions below.
  const modern = createMcpHandler(({ authInfo }) => open(authInfo?.token), { legacy: 'reject' })
  const sessions = new Map<string, Session>()

  const stopWatching = service.watchResources?.(() => {
    modern.notify.resourcesChanged()
    for (const { server } of sessions.values()) server.sendResourceListChanged()
  })

  async function startSession(token: string | undefined) {
    const server = open(token)
    const transport = new WebStandardStreamableHTTPServerTransport({
      // crypto.randomUUID is missing on a page served over plain HTTP, as in a workshop's own network.
      sessionIdGenerator: () => bytesToHex(randomBytes(16)),
      onsessionclosed: (id) => void sessions.delete(id),
      async onsessioninitialized(id) {
        sessions.set(id, { token, server, transport })
        const [idlest] = sessions
        if (!idlest || sessions.size <= MAX_SESSIONS) return
        sessions.delete(idlest[0])
        await idlest[1].server.close()
      },
    })
    sendLegacyCodes(transport)
    await server.connect(transport)
    return transport
  }

  async function legacy(request: Request, token: string | undefined, parsedBody: unknown) {
    const id = request.headers.get('mcp-session-id')
    if (id === null) return (await startSession(token)).handleRequest(request, { parsedBody })
    const session = sessions.get(id)
    // A session id is not a credential: it works only with the token that started the session.
    if (!session || session.token !== token) return refusal(404, InvalidRequest, 'No such session. Initialize again.')
    sessions.delete(id)
    sessions.set(id, session)
    request.signal.addEventListener('abort', () => cancelRequests(session, parsedBody))
    return session.transport.handleRequest(request, { parsedBody })
  }

  async function route(request: Request): Promise<Response> {
    const token = request.headers.get('authorization')?.replace(/^bearer\s+/i, '')
    if (token !== undefined && service.verify && !(await service.verify(token)))
      return refusal(401, InvalidRequest, 'This token is not valid.', {
        'WWW-Authenticate': 'Bearer realm="mcp-playground", error="invalid_token"',
      })
    const parsedBody = request.method === 'POST' ? await readMessage(request) : undefined
    if (parsedBody instanceof Response) return parsedBody
    if (await isLegacyRequest(request, parsedBody)) return legacy(request, token, parsedBody)
    const authInfo = token === undefined ? undefined : { token, clientId: 'unknown', scopes: [] }
    return modern.fetch(request, { authInfo, parsedBody })
  }

  return {
    fetch: (request: Request) => route(request).then(conformRefusal),
    async close() {
      stopWatching?.()
      await Promise.all([modern.close(), ...[...sessions.values()].map(({ server }) => server.close())])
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

/**
 * In 2025-11-25, a dropped connection is no cancellation, because a client may resume the stream. These streams can't
 * be resumed, so nobody could ever read the answer, and the work would only keep other clients waiting.
 */
function cancelRequests({ transport }: Session, body: unknown) {
  for (const { id } of [body].flat().filter(isJSONRPCRequest))
    transport.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } })
}
