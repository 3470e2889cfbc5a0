import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'

function reply(text: string) {
  return { content: [{ type: 'text' as const, text }] }
}

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'getWeakness',
    {
      description: 'Get the weakness of one monster, by its name.',
      inputSchema: z.strictObject({ name: z.string() }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ name }) => {
      const rows = await db.query(
        `SELECT weakness FROM monsters
         WHERE name = $1`,
        [name],
      )
      if (rows.length === 0) {
        return { ...reply(`No monster is called ${name}.`), isError: true }
      }
      return reply(JSON.stringify(rows))
    },
  )

  return server
})
