import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { ACCOUNTS, authenticate, authorize, validate } from './guards.ts'
import { redact, scopeToTenant } from './guards.ts'
import { answer, defineTool, refuse, serveTools } from './guards.ts'
import type { Guard } from './guards.ts'

const quarantine: Guard = (call, next) => {
  const { openWorldHint, destructiveHint } = call.tool.annotations ?? {}

  // TODO: warn of text from outside. Once it has
  // been read, refuse the tools that destroy.
  return next()
}

const readNotes = defineTool({
  name: 'readNotes',
  description: 'Read the latest field notes on one monster.',
  role: 'viewer',
  annotations: { readOnlyHint: true, openWorldHint: true },
  input: z.strictObject({ monster: z.string().max(64) }),
  async run({ monster }, { db }) {
    const sql = `SELECT sighting_id AS id, note
      FROM field.sightings JOIN monsters USING (monster_id)
      WHERE name = $1 ORDER BY seen_at DESC LIMIT 10`
    return answer({ untrusted: await db.query(sql, [monster]) })
  },
})

const deleteSighting = defineTool({
  name: 'deleteSighting',
  description: 'Delete one sighting for good.',
  role: 'admin',
  annotations: { destructiveHint: true, openWorldHint: false },
  input: z.strictObject({ id: z.string().max(64) }),
  async run({ id }, { db }) {
    const sql = 'DELETE FROM field.sightings WHERE sighting_id = $1 RETURNING 1'
    const [row] = await db.write(sql, [id])
    return row ? answer({ deleted: id }) : refuse('not_found', 'No such id.')
  },
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  serveTools(server, {
    tools: [readNotes, deleteSighting],
    guards: { authenticate: authenticate(ACCOUNTS), authorize, validate, scopeToTenant, redact, quarantine },
    db,
    token: process.env.MCP_TOKEN,
  })
  return server
})
