import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'

// From the data, so that every value is a true one.
const rows = await db.query<{ habitat: string }>(
  `SELECT DISTINCT habitat FROM monsters
   ORDER BY habitat`,
)
const HABITATS = rows.map((row) => row.habitat)

const Input = z.strictObject({
  habitat: z.enum(HABITATS),
  limit: z.int().min(1).max(50).default(5),
  reason: z.string().max(200).optional(),
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'listMonstersByHabitat',
    {
      description: 'List the names of the monsters in one habitat.',
      inputSchema: Input,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async (args) => {
      console.log(args)
      const items = await db.query(
        `SELECT name FROM monsters
         WHERE habitat = $1 ORDER BY name LIMIT $2`,
        [args.habitat, args.limit],
      )
      return { content: [{ type: 'text', text: JSON.stringify(items) }] }
    },
  )

  return server
})
