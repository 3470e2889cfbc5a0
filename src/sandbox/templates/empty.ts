import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'

// You can also import 'zod', 'jose', './db.ts', './guards.ts', and a client with './servers.ts'.
serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  // Add a tool here, with server.registerTool(name, config, handler).

  return server
})
