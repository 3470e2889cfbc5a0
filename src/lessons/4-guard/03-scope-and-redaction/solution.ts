import { McpServer } from '@modelcontextprotocol/server'
import type { CallToolResult, Result } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { authenticate, verifyToken, type Middleware } from './guards.ts'

type Query = (sql: string, params: unknown[]) => Promise<unknown[]>

const scope: Middleware = async (request, ctx, next) => {
  const tenant = ctx.http?.authInfo?.extra?.tenant as string | undefined
  const query: Query = (sql, params) => db.query(sql, params, { tenant })
  const result = await next(request, Object.assign(ctx, { query }))
  return withNote(result, `Scoped to the tenant ${tenant}.`)
}

const EMAIL = /\b[\w.+-]+@[\w-]+(\.[\w-]+)+/g
const CODE = /KEY-\w{4}-\w{4}/g

const hide: Middleware = async (request, ctx, next) => {
  const result = await next(request, ctx)
  return mapTexts(result, (text) => text.replace(EMAIL, '[hidden]').replace(CODE, '[hidden]'))
}

/** Changes every string in a result, however deep it lies. */
function mapTexts(result: Result, change: (text: string) => string) {
  const json = JSON.stringify(result, (_, value: unknown) => (typeof value === 'string' ? change(value) : value))
  return JSON.parse(json) as Result
}

const withNote = (result: Result, text: string) => ({
  ...result,
  content: [...(result as CallToolResult).content, { type: 'text', text }],
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  const identify = authenticate(verifyToken, process.env.MCP_TOKEN)
  for (const guard of [identify, scope, hide]) server.server.use('tools/call', guard)

  server.registerTool(
    'listSightings',
    {
      description: "List your organisation's latest sightings.",
      inputSchema: z.strictObject({ limit: z.int().min(1).max(50).default(5) }),
      annotations: { readOnlyHint: true },
    },
    async ({ limit }, ctx) => {
      const { query } = ctx as typeof ctx & { query: Query }
      const items = await query(
        `SELECT sighting_id, tenant, note, reporter_email, access_code
         FROM field.sightings ORDER BY seen_at DESC LIMIT $1`,
        [limit],
      )
      return { content: [{ type: 'text', text: JSON.stringify({ items }) }] }
    },
  )
  return server
})
