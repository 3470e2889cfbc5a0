import { McpServer } from '@modelcontextprotocol/server'
import type { CallToolResult } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { db } from './db.ts'
import { ACCOUNTS, refuse, verifyToken, type Middleware } from './guards.ts'

const identify: Middleware = async (request, ctx, next) => {
  const token = process.env.MCP_TOKEN
  if (!token) return next(request, ctx)
  const authInfo = await verifyToken(token)
  if (!authInfo) return refuse('unauthenticated', 'This token is not valid.')
  ctx.http = { ...ctx.http, authInfo }
  return next(request, ctx)
}

const NEEDS = new Map([
  ['countSightings', 'viewer'],
  ['listUsers', 'admin'],
])

const checkRole: Middleware = (request, ctx, next) => {
  const needed = NEEDS.get(String(request.params?.name))
  const roles = ctx.http?.authInfo?.scopes ?? []
  if (needed && !roles.includes(needed)) {
    return refuse('forbidden', `This tool needs the role ${needed}.`)
  }
  return next(request, ctx)
}

const reply = (data: object): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(data) }],
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  server.server.use('tools/call', identify)
  server.server.use('tools/call', checkRole)
  const annotations = { readOnlyHint: true }

  server.registerTool('whoAmI', { description: 'Tell who the server takes you for.', annotations }, (ctx) => {
    const auth = ctx.http?.authInfo
    return reply({ id: auth?.extra?.sub ?? 'guest', roles: auth?.scopes ?? [] })
  })

  server.registerTool(
    'countSightings',
    { description: "Count your organisation's sightings.", annotations },
    async (ctx) => {
      const tenant = ctx.http?.authInfo?.extra?.tenant as string | undefined
      const rows = await db.query('SELECT 1 FROM field.sightings', [], { tenant })
      return reply({ count: rows.length })
    },
  )

  server.registerTool('listUsers', { description: 'List everyone who has an account.', annotations }, () =>
    reply({ users: [...ACCOUNTS.values()].map(({ id }) => id) }),
  )
  return server
})
