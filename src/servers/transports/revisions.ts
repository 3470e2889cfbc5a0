import {
  createMcpHandler,
  isJSONRPCRequest,
  isLegacyRequest,
  ProtocolErrorCode,
  WebStandardStreamableHTTPServerTransport as SessionTransport,
  type McpHandlerRequestOptions,
  type McpServerFactory,
} from '@modelcontextprotocol/server'

interface Session {
  token?: string
  server: Awaited<ReturnType<McpServerFactory>>
  transport: SessionTransport
}

interface Options {
  /** Past this many, the session that has been idle longest is ended. */
  maxSessions: number
  /** Called with each session's transport, before it connects. */
  onSession?: (transport: SessionTransport) => void
}

/**
 * Streamable HTTP in both revisions. 2026-07-28 has no sessions. The SDK's own fallback for 2025-11-25 has none either,
 * and so loses elicitation, cancellation and list changes; older clients get real sessions here.
 */
export function serveBothRevisions(factory: McpServerFactory, { maxSessions, onSession }: Options) {
  const modern = createMcpHandler(factory, { legacy: 'reject' })
  const sessions = new Map<string, Session>()

  async function startSession(request: Request, { authInfo }: McpHandlerRequestOptions) {
    const server = await factory({ era: 'legacy', authInfo, requestInfo: request })
    const transport = new SessionTransport({
      sessionIdGenerator: randomId,
      onsessionclosed: (id) => void sessions.delete(id),
      async onsessioninitialized(id) {
        sessions.set(id, { token: authInfo?.token, server, transport })
        const [idlest] = sessions
        if (!idlest || sessions.size <= maxSessions) return
        sessions.delete(idlest[0])
        await idlest[1].server.close()
      },
    })
    onSession?.(transport)
    await server.connect(transport)
    return transport
  }

  async function legacy(request: Request, options: McpHandlerRequestOptions) {
    const id = request.headers.get('mcp-session-id')
    if (id === null) return (await startSession(request, options)).handleRequest(request, options)
    const session = sessions.get(id)
    // A session id is not a credential: it works only with the token that started the session.
    if (!session || session.token !== options.authInfo?.token) {
      const error = { code: ProtocolErrorCode.InvalidRequest, message: 'No such session. Initialize again.' }
      return Response.json({ jsonrpc: '2.0', error }, { status: 404 })
    }
    sessions.delete(id)
    sessions.set(id, session)
    request.signal.addEventListener('abort', () => cancelRequests(session, options.parsedBody))
    return session.transport.handleRequest(request, options)
  }

  return {
    fetch: async (request: Request, options: McpHandlerRequestOptions) =>
      (await isLegacyRequest(request, options.parsedBody)) ? legacy(request, options) : modern.fetch(request, options),
    listChanged(list: 'tools' | 'resources' | 'prompts') {
      modern.notify[`${list}Changed`]()
      for (const { transport } of sessions.values())
        void transport.send({ jsonrpc: '2.0', method: `notifications/${list}/list_changed` })
    },
    async close() {
      await Promise.all([modern.close(), ...[...sessions.values()].map(({ server }) => server.close())])
    },
  }
}

/** crypto.randomUUID is missing on a page served over plain HTTP, as in a workshop's own network. */
const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('')

/**
 * In 2025-11-25, a dropped connection is no cancellation, because a client may resume the stream. These streams can't
 * be resumed, so nobody could ever read the answer, and the work would only keep other clients waiting.
 */
function cancelRequests({ transport }: Session, body: unknown) {
  for (const { id } of [body].flat().filter(isJSONRPCRequest))
    transport.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } })
}
