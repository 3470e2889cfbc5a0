import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'surveyArea',
    {
      description: 'Walk an area, and record a made-up sighting in each square.',
      inputSchema: z.strictObject({
        area: z.string().max(60),
        squares: z.int().min(1).max(100),
      }),
    },
    async ({ area, squares }, ctx) => {
      const progressToken = ctx.mcpReq._meta?.progressToken
      for (let square = 1; square <= squares; square++) {
        if (ctx.mcpReq.signal.aborted) break
        await walk(`${area} ${square}`)
        if (progressToken === undefined) continue
        await ctx.mcpReq.notify({
          method: 'notifications/progress',
          params: { progressToken, progress: square, total: squares },
        })
      }
      return { content: [{ type: 'text', text: `Surveyed ${area}.` }] }
    },
  )
  return server
})

/** The pause stands for slow work. */
async function walk(place: string) {
  await new Promise((resolve) => setTimeout(resolve, 40))
  await db.write(
    `INSERT INTO field.sightings
     SELECT 's_' || left(md5(gen_random_uuid()::text), 8), 'north',
       monster_id, $1, 'Seen.', 'me', 'me@example.org', '', now()
     FROM monsters ORDER BY random() LIMIT 1`,
    [place],
    { tenant: 'north' },
  )
}
