import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'

async function readPage(limit: number, cursor = '') {
  // TODO: sort, start after the cursor,
  // and give a nextCursor.
  const rows = await db.query<{ name: string }>(
    `SELECT DISTINCT ability_name AS name FROM abilities
     LIMIT $1`,
    [limit],
  )
  return { items: rows, nextCursor: null }
}

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'listAbilities',
    {
      description: 'List all that monsters can do, a page at a time.',
      inputSchema: z.strictObject({
        limit: z.int().min(1).max(50).default(10),
        cursor: z.string().max(200).optional().describe('nextCursor of the previous page.'),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ limit, cursor }) => {
      const data = await readPage(limit, cursor)
      const body = { data, summary: `${data.items.length} abilities.` }
      return {
        content: [{ type: 'text', text: JSON.stringify(body) }],
        structuredContent: body,
      }
    },
  )

  return server
})
