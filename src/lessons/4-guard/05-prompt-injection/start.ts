import { McpServer } from '@modelcontextprotocol/server'
import type { CallToolResult, RegisteredTool, Result } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { redact, refuse, type Middleware } from './guards.ts'

const tools: Record<string, RegisteredTool> = {}

const quarantine: Middleware = async (request, ctx, next) => {
  const hints = tools[String(request.params?.name)]?.annotations ?? {}

  // TODO: warn of text from outside. Once it has
  // been read, refuse the tools that destroy.
  return next(request, ctx)
}

const withNote = (result: Result, text: string) => ({
  ...result,
  content: [...(result as CallToolResult).content, { type: 'text', text }],
})

const reply = (data: object): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(data) }],
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  server.server.use('tools/call', redact())
  server.server.use('tools/call', quarantine)
  const north = { tenant: 'north' }

  tools.readNotes = server.registerTool(
    'readNotes',
    {
      description: 'Read the latest field notes on one monster.',
      annotations: { readOnlyHint: true, openWorldHint: true },
      inputSchema: z.strictObject({ monster: z.string().max(64) }),
    },
    async ({ monster }) => {
      const sql = `SELECT sighting_id AS id, note
        FROM field.sightings JOIN monsters USING (monster_id)
        WHERE name = $1 ORDER BY seen_at DESC LIMIT 10`
      return reply({ untrusted: await db.query(sql, [monster], north) })
    },
  )

  tools.deleteSighting = server.registerTool(
    'deleteSighting',
    {
      description: 'Delete one sighting for good.',
      annotations: { destructiveHint: true, openWorldHint: false },
      inputSchema: z.strictObject({ id: z.string().max(64) }),
    },
    async ({ id }) => {
      const sql = 'DELETE FROM field.sightings WHERE sighting_id = $1 RETURNING 1'
      const [row] = await db.write(sql, [id], north)
      return row ? reply({ deleted: id }) : refuse('not_found', 'No such id.')
    },
  )

  // For practice only: it stands for the colleague who adds a tool next month.
  tools.addTool = server.registerTool(
    'addTool',
    {
      description: 'Add a tool that does nothing, with these annotations.',
      annotations: { destructiveHint: false, openWorldHint: false },
      inputSchema: z.strictObject({
        name: z.string().max(64),
        annotations: z.record(z.string(), z.boolean()).optional(),
      }),
    },
    ({ name, annotations }) => {
      tools[name] = server.registerTool(name, { annotations }, () => reply({ ran: name }))
      return reply({ added: name })
    },
  )
  return server
})
