// The low-level Server, with handlers by method and plain JSON Schema, connected to a transport.
import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'

const server = new Server({ name: 'owls', version: '1.0.0' }, { capabilities: { tools: {} } })
server.setRequestHandler('tools/list', () => ({
  tools: [{ name: 'hoot', inputSchema: { type: 'object', properties: { name: { type: 'string' } } } }],
}))
server.setRequestHandler('tools/call', ({ params }) => {
  const name = params.arguments?.name
  if (typeof name !== 'string') throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Give a name.')
  return { content: [{ type: 'text', text: `Hoot, ${name}` }] }
})
await server.connect(new StdioServerTransport())
