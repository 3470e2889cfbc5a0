import { McpServer } from '@modelcontextprotocol/server'
import type { CallToolResult } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { log, logCalls, refuse } from './guards.ts'

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '2.0.0' })
  // TODO: log each call.

  // TODO: bring back lookup, for those who still call it.

  server.registerTool(
    'getWeakness',
    {
      description: "Get one monster's weakness, given its exact name.",
      inputSchema: z.strictObject({ name: z.string().max(64) }),
      annotations: { readOnlyHint: true },
    },
    async ({ name }) => {
      const monster = await findMonster(name)
      return monster ? reply(monster) : notFound()
    },
  )
  return server
})

async function findMonster(name: string) {
  const sql = 'SELECT name, weakness FROM monsters WHERE name = $1'
  const rows = await db.query<{ name: string; weakness: string }>(sql, [name])
  return rows[0]
}

const notFound = () => refuse('not_found', 'No monster has this name.')

const reply = (data: object): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(data) }],
})
