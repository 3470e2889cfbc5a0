// One server at the top of the file, connected to a transport by a main() that nothing awaits.
import { McpServer } from '@modelcontextprotocol/server'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import * as z from 'zod/v4'

const server = new McpServer({ name: 'owls', version: '1.0.0' })
server.registerTool('hoot', { inputSchema: z.object({ name: z.string() }) }, async ({ name }) => ({
  content: [{ type: 'text', text: `Hoot, ${name}` }],
}))

async function main() {
  await new Promise((resolve) => setTimeout(resolve, 10))
  await server.connect(new StdioServerTransport())
  console.error('%s is %d', 'owls', 1, { on: ['stdio'] })
}
main().catch((error) => {
  console.error(error)
  process.exit(1)
})
