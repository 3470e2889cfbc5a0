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

const Output = z.object({
  data: z.object({ items: z.array(z.object({ name: z.string() })) }),
  summary: z.string(),
  next: z.array(z.object({ tool: z.string(), arguments: z.looseObject({}) })),
})

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'listMonstersByHabitat',
    {
      description: 'List the names of the monsters in one habitat.',
      inputSchema: z.strictObject({ habitat: z.enum(HABITATS) }),
      annotations: { readOnlyHint: true, openWorldHint: false },
      outputSchema: Output,
    },
    async ({ habitat }) => {
      const items = await db.query<{ name: string }>(
        `SELECT name FROM monsters
         WHERE habitat = $1 ORDER BY name`,
        [habitat],
      )
      const body = {
        data: { items },
        summary: `Found ${items.length} monsters in ${habitat}.`,
        next: items.slice(0, 3).map(({ name }) => ({
          tool: 'getMonsterByName',
          arguments: { name },
        })),
      }
      return {
        content: [{ type: 'text', text: JSON.stringify(body) }],
        structuredContent: body,
      }
    },
  )

  server.registerTool(
    'getMonsterByName',
    {
      description: "Get a monster's rarity and weakness.",
      inputSchema: z.strictObject({ name: z.string().max(64) }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ name }) => {
      const [monster] = await db.query(
        `SELECT name, rarity, weakness
         FROM monsters WHERE name = $1`,
        [name],
      )
      const text = monster ? JSON.stringify(monster) : 'No such monster.'
      return { content: [{ type: 'text', text }], isError: !monster }
    },
  )

  return server
})
