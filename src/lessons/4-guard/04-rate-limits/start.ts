import { McpServer } from '@modelcontextprotocol/server'
import type { CallToolResult } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { refuse, type Middleware } from './guards.ts'

const MINUTE = 60_000
let skipped = 0
const now = () => Date.now() + skipped

const PER_MINUTE = new Map([
  ['drawMonster', 3],
  ['countMonsters', 5],
])

/** For each tool's name, the times of the calls that it was allowed. */
const calls = new Map<string, number[]>()

const throttle: Middleware = (request, ctx, next) => {
  const name = String(request.params?.name)
  const perMinute = PER_MINUTE.get(name) ?? 60

  // TODO: refuse a call that is over the budget,
  // and note the time of one that is not.
  return next(request, ctx)
}

const reply = (data: object): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(data) }],
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  server.server.use('tools/call', throttle)
  const annotations = { readOnlyHint: true }

  server.registerTool('drawMonster', { description: 'Draw one monster at random.', annotations }, async () => {
    const sql = 'SELECT name FROM monsters ORDER BY random() LIMIT 1'
    return reply({ items: await db.query(sql) })
  })

  server.registerTool('countMonsters', { description: 'Count the monsters in the bestiary.', annotations }, async () =>
    reply({ count: (await db.query('SELECT 1 FROM monsters')).length }),
  )

  // For practice only: a real server never lets a caller move its clock.
  server.registerTool(
    'skipTime',
    {
      description: "Move this server's clock forward.",
      inputSchema: z.strictObject({ seconds: z.int().min(1).max(3600) }),
    },
    ({ seconds }) => reply({ skippedMs: (skipped += seconds * 1000) }),
  )
  return server
})
