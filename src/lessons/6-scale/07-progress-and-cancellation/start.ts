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
      for (let square = 1; square <= squares; square++) {
        // TODO: stop if the call was cancelled.
        await walk(`${area} ${square}`)
        // TODO: report progress, if the caller asked for it.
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
