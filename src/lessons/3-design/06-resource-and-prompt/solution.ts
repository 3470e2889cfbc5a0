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

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })
  addTools(server)

  server.registerResource(
    'habitats',
    'monsters://habitats',
    { description: 'Every habitat, one on each line.', mimeType: 'text/plain' },
    (uri) => ({ contents: [{ uri: uri.href, text: HABITATS.join('\n') }] }),
  )

  server.registerPrompt(
    'plan-hunt',
    {
      description: 'Plan a hunt for one monster.',
      argsSchema: z.object({ monster: z.string() }),
    },
    ({ monster }) => {
      const text = `Look up ${monster} with getMonsterByName. Plan a hunt.`
      return { messages: [{ role: 'user', content: { type: 'text', text } }] }
    },
  )

  return server
})

// The rest is this chapter so far, put together. It needs no change.

function addTools(server: McpServer) {
  const annotations = { readOnlyHint: true, openWorldHint: false }
  const reason = z.string().max(200).optional().describe('Why you call.')
  const Monster = z.object({ name: z.string(), weakness: z.string() })
  const Next = z.object({ tool: z.string(), arguments: z.looseObject({}) })
  const envelope = (data: z.ZodType) => z.object({ data, summary: z.string(), next: z.array(Next) })
  const reply = (text: string) => ({ content: [{ type: 'text' as const, text }] })
  const answer = (body: Record<string, unknown>) => ({ ...reply(JSON.stringify(body)), structuredContent: body })

  server.registerTool(
    'getMonsterByName',
    {
      description: "Get one monster's weakness, given its exact name.",
      inputSchema: z.strictObject({ name: z.string().trim().max(64).describe("The monster's name."), reason }),
      outputSchema: envelope(Monster),
      annotations,
    },
    async ({ name }) => {
      const sql = 'SELECT name, weakness FROM monsters WHERE lower(name) = lower($1)'
      const [data] = await db.query<z.infer<typeof Monster>>(sql, [name])
      if (!data) return { ...reply('No such monster. listMonstersByHabitat gives names.'), isError: true }
      return answer({ data, summary: `${data.name}: ${data.weakness}`, next: [] })
    },
  )

  server.registerTool(
    'listMonstersByHabitat',
    {
      description: 'List the names of the monsters in one habitat, a page at a time.',
      inputSchema: z.strictObject({
        habitat: z.enum(HABITATS),
        limit: z.int().min(1).max(50).default(5).describe('Most names to return.'),
        cursor: z.string().max(64).optional().describe('nextCursor of the previous page.'),
        reason,
      }),
      outputSchema: envelope(
        z.object({ items: z.array(Monster.pick({ name: true })), nextCursor: z.string().nullable() }),
      ),
      annotations,
    },
    async ({ habitat, limit, cursor = '' }) => {
      const sql = 'SELECT name FROM monsters WHERE habitat = $1 AND name > $2 ORDER BY name LIMIT $3'
      const found = await db.query<{ name: string }>(sql, [habitat, cursor, limit + 1])
      const items = found.slice(0, limit)
      return answer({
        data: { items, nextCursor: found.length > limit ? items.at(-1)?.name : null },
        summary: `This page holds ${items.length} monsters of ${habitat}.`,
        next: items.slice(0, 1).map(({ name }) => ({ tool: 'getMonsterByName', arguments: { name } })),
      })
    },
  )
}
