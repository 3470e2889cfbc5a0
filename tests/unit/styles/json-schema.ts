// A factory by name, JSON Schema with a chosen validator, and a handle that is closed on a signal.
import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/server/validators/cf-worker'

const inputSchema = fromJsonSchema<{ name: string }>(
  { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
  new CfWorkerJsonSchemaValidator(),
)

export function createServer() {
  const server = new McpServer({ name: 'owls', version: '1.0.0' })
  server.registerTool('hoot', { inputSchema }, ({ name }) => ({ content: [{ type: 'text', text: `Hoot, ${name}` }] }))
  return server
}

const handle = serveStdio(createServer)
process.on('SIGINT', () => void handle.close())
console.log(import.meta.url.split('/').at(-1))
