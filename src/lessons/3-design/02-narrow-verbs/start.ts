import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'

function reply(text: string) {
  return { content: [{ type: 'text' as const, text }] }
}

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  // TODO: turn this tool into getWeakness.
  server.registerTool(
    'query',
    {
      description: 'Run any SQL, such as to find a weakness.',
      inputSchema: z.strictObject({ sql: z.string() }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ sql }) => {
      const { rows } = await db.readOnly(sql)
      return reply(JSON.stringify(rows))
    },
  )

  return server
})
