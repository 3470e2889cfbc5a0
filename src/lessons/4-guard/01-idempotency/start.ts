import { McpServer } from '@modelcontextprotocol/server'
import type { CallToolResult, Result } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { refuse, type Middleware } from './guards.ts'

type Attempt = { args: string; result: Promise<Result> }
const attempts = new Map<string, Attempt>()

const once: Middleware = (request, ctx, next) => {
  const given = (request.params?.arguments ?? {}) as { idempotencyKey?: string }
  const key = given.idempotencyKey
  if (key === undefined) return next(request, ctx)
  const args = JSON.stringify(given)

  // TODO: replay a retry, refuse a conflict,
  // and remember a new key.
  return next(request, ctx)
}

const reply = (data: object): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(data) }],
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  server.server.use('tools/call', once)

  server.registerTool(
    'recordSighting',
    {
      description: 'Record a sighting. To retry, send the same idempotencyKey.',
      inputSchema: z.strictObject({
        monster: z.string().max(64),
        place: z.string().max(80),
        idempotencyKey: z.string().max(64),
      }),
    },
    async ({ monster, place }) => {
      const [row] = await db.write<{ id: string }>(
        `INSERT INTO field.sightings
         SELECT 's_' || left(md5(gen_random_uuid()::text), 8), 'north',
           monster_id, $2, 'Seen.', 'me', 'me@example.org', '', now()
         FROM monsters WHERE name = $1 RETURNING sighting_id AS id`,
        [monster, place],
        { tenant: 'north' },
      )
      if (!row) return refuse('not_found', `No monster is called ${monster}.`)
      return reply({ data: row, summary: `Recorded sighting ${row.id}.` })
    },
  )
  return server
})
