import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
  type McpServer,
} from '@modelcontextprotocol/server'
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js'
import type { Observe } from '../guards/log-calls.ts'
import type { Service } from '../service.ts'

export const HTTP_LIMITS = { bodyBytes: 1_000_000, sessions: 100 }
const maxRequestBodySize = HTTP_LIMITS.bodyBytes

interface Session {
  token?: string
  server: McpServer
  transport: WebStandardStreamableHTTPServerTransport
}

const refusal = (status: number, code: number, message: string, headers?: HeadersInit) =>
  Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status, headers })

/** Streamable HTTP as a function from Request to Response, so that the page and a real port run the same code. */
export function serveHttp(service: Service, observe: Observe) {
  // 2026-07-28 has no sessions. The SDK's own fallback for 2025-11-25 has none either, and so loses elicitation,
  // cancellation and list changes; older clients get real sessions below.
  const modern = createMcpHandler(({ authInfo }) => service.open({ token: authInfo?.token, observe }), {
    legacy: 'reject',
    maxRequestBodySize,
  })
  const sessions = new Map<string, Session>()

  const stopWatching = service.watchResources?.(() => {
    modern.notify.resourcesChanged()
    for (const { server } of sessions.values()) server.sendResourceListChanged()
  })

  async function startSession(token: string | undefined) {
    const server = service.open({ token, observe })
    const transport = new WebStandardStreamableHTTPServerTransport({
      maxRequestBodySize,
      // crypto.randomUUID is missing on a page served over plain HTTP, as in a workshop's own network.
      sessionIdGenerator: () => bytesToHex(randomBytes(16)),
      onsessionclosed: (id) => void sessions.delete(id),
      async onsessioninitialized(id) {
        sessions.set(id, { token, server, transport })
        const [idlest] = sessions
        if (!idlest || sessions.size <= HTTP_LIMITS.sessions) return
        sessions.delete(idlest[0])
        await idlest[1].server.close()
      },
    })
    await server.connect(transport)
    return transport
  }

  async function legacy(request: Request, token: string | undefined) {
    const id = request.headers.get('mcp-session-id')
    if (id === null) return (await startSession(token)).handleRequest(request)
    const session = sessions.get(id)
    // A session id is not a credential: it works only with the token that started the session.
    if (!session || session.token !== token) return refusal(404, -32001, 'No such session. Initialize again.')
    sessions.delete(id)
    sessions.set(id, session)
    return session.transport.handleRequest(request)
  }

  return {
    async fetch(request: Request): Promise<Response> {
      const token = request.headers.get('authorization')?.replace(/^bearer\s+/i, '')
      if (token !== undefined && service.accepts?.(token) === false)
        return refusal(401, -32001, 'This token is not valid.', {
          'WWW-Authenticate': 'Bearer realm="mcp-playground", error="invalid_token"',
        })
      if (await isLegacyRequest(request, undefined, { maxRequestBodySize })) return legacy(request, token)
      return modern.fetch(request, token === undefined ? {} : { authInfo: { token, clientId: 'unknown', scopes: [] } })
    },
    async close() {
      stopWatching?.()
      await Promise.all([modern.close(), ...[...sessions.values()].map(({ server }) => server.close())])
    },
  }
}
