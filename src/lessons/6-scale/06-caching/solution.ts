import { McpServer, type ServerContext } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { db } from './db.ts'
import { authenticate, verifyToken } from './guards.ts'

const MINUTE = 60_000
const HOUR = 60 * MINUTE

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  const identify = authenticate(verifyToken, process.env.MCP_TOKEN)
  server.server.use('resources/read', identify)

  server.registerResource(
    'habitats',
    'monsters://habitats',
    {
      description: 'Every habitat. May be an hour old.',
      cacheHint: { ttlMs: HOUR, cacheScope: 'public' },
    },
    async (uri) => {
      const sql = 'SELECT DISTINCT habitat FROM monsters ORDER BY 1'
      return reply(uri, await db.query(sql))
    },
  )

  server.registerResource(
    'places',
    'sightings://places',
    {
      description: "Where your tenant's sightings were. May be a minute old.",
      cacheHint: { ttlMs: MINUTE, cacheScope: 'private' },
    },
    async (uri, ctx) => {
      const sql = 'SELECT DISTINCT place FROM field.sightings ORDER BY 1'
      return reply(uri, await db.query(sql, [], tenantOf(ctx)))
    },
  )

  server.registerResource(
    'count',
    'sightings://count',
    {
      description: 'How many sightings your tenant has right now.',
      cacheHint: { ttlMs: 0, cacheScope: 'private' },
    },
    async (uri, ctx) => {
      const sql = 'SELECT count(*)::int FROM field.sightings'
      const [row] = await db.query(sql, [], tenantOf(ctx))
      return reply(uri, row)
    },
  )
  return server
})

const tenantOf = (ctx: ServerContext) => ({
  tenant: ctx.http?.authInfo?.extra?.tenant as string | undefined,
})

const reply = ({ href }: URL, data: unknown) => ({
  contents: [{ uri: href, mimeType: 'application/json', text: JSON.stringify(data) }],
})
