// Structured output, a resource template and a prompt, served after an await on the database.
import { completable, McpServer, ResourceTemplate } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import z from 'zod'
import { db } from './db.js'
import { ACCOUNTS } from './guards'

async function main() {
  const [row] = await db.query<{ owls: number }>('SELECT count(*)::int AS owls FROM monsters')
  serveStdio(({ era }) => {
    const server = new McpServer({ name: 'owls', version: '1.0.0' })
    const outputSchema = z.object({ call: z.string(), owls: z.number(), era: z.string() })
    server.registerTool('hoot', { inputSchema: z.object({ name: z.string() }), outputSchema }, ({ name }) => ({
      content: [],
      structuredContent: { call: `Hoot, ${name}`, owls: row.owls, era },
    }))
    server.registerResource('nest', new ResourceTemplate('nest://{owl}', { list: undefined }), {}, (uri, { owl }) => ({
      contents: [{ uri: uri.href, text: JSON.stringify([owl, [...ACCOUNTS.keys()]]) }],
    }))
    const argsSchema = z.object({ name: completable(z.string(), () => ['Ada']) })
    server.registerPrompt('describe', { argsSchema }, ({ name }) => ({
      messages: [{ role: 'user', content: { type: 'text', text: `Describe ${name}.` } }],
    }))
    return server
  })
}
void main()
