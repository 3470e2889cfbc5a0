import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'

async function getMonsterByName({ name }: { name: string }) {
  // $1 keeps the name out of the SQL, whatever it holds.
  const [monster] = await db.query(
    `SELECT name, monster_type, habitat, rarity, weakness
     FROM monsters WHERE lower(name) = lower($1)`,
    [name],
  )
  console.log(name, monster ? 'was found' : 'was not found')
  if (monster) return reply(JSON.stringify(monster))

  // A failure says what to try next.
  const some = await db.query<{ name: string }>(
    `SELECT name FROM monsters
     ORDER BY name LIMIT 3`,
  )
  const names = some.map((row) => row.name).join(', ')
  return { ...reply(`No such monster. Try ${names}.`), isError: true }
}

function reply(text: string) {
  return { content: [{ type: 'text' as const, text }] }
}

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'getMonsterByName',
    {
      description: "Get a monster's type, habitat, rarity and weakness.",
      inputSchema: z.strictObject({
        name: z.string().trim().max(64).describe("The monster's name."),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    getMonsterByName,
  )

  return server
})
