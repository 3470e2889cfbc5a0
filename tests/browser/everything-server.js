// The reference server's own listener takes every interface, so its factory is mounted on loopback here.
import { randomUUID } from 'node:crypto'
import { createServer as listen } from 'node:http'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { createServer } from '@modelcontextprotocol/server-everything/dist/server/index.js'

const CORS = ['Allow-Origin', 'Allow-Methods', 'Expose-Headers']
const SILENT_WAV = Buffer.concat([
  Buffer.from('524946462c00000057415645666d74201000000001000100401f0000401f0000010008006461746108000000', 'hex'),
  Buffer.alloc(8, 128),
]).toString('base64')
const sessions = new Map()

async function startSession() {
  const { server } = createServer()
  // It has no tool with audio, nor one that asks twice at once and then gives up on its first question.
  server.registerTool('play', {}, () => ({ content: [{ type: 'audio', mimeType: 'audio/wav', data: SILENT_WAV }] }))
  server.registerTool('ask-twice', {}, async ({ requestId }) => {
    const ask = (message, timeout) =>
      server.server.elicitInput(
        { message, requestedSchema: { type: 'object', properties: {} } },
        { timeout, relatedRequestId: requestId },
      )
    const [, { action }] = await Promise.all([ask('First?', 3000).catch(() => {}), ask('Second?')])
    return { content: [{ type: 'text', text: `Second: ${action}` }] }
  })
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => void sessions.set(id, transport),
  })
  await server.connect(transport)
  return transport
}

const http = listen(async (request, response) => {
  const { url, method, headers } = request
  if (url !== '/no-cors') {
    for (const name of CORS) response.setHeader(`Access-Control-${name}`, '*')
    response.setHeader('Access-Control-Allow-Headers', '*, Authorization')
  }
  if (method === 'OPTIONS') return response.writeHead(204).end()
  // Any token but the expected one is refused, which is how a test sees that none was sent unasked.
  if (headers.authorization !== (url === '/private' ? 'Bearer test-secret-123' : undefined))
    return response.writeHead(401).end()
  const transport = sessions.get(headers['mcp-session-id']) ?? (await startSession())
  await transport.handleRequest(request, response)
})
http.listen(Number(process.env.PORT), '127.0.0.1', () => console.log(http.address().port))
