import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'

/** Gives undefined if no monster has that name. */
async function findMonster(name: string) {
  const [monster] = await db.query(
    `SELECT name, habitat, rarity, weakness
     FROM monsters WHERE lower(name) = lower($1)`,
    [name],
  )
  return monster
}

function reply(text: string) {
  return { content: [{ type: 'text' as const, text }] }
}

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'countMonsters',
    {
      description: 'Count the monsters in the bestiary.',
      inputSchema: z.strictObject({}),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async () => {
      const rows = await db.query('SELECT name FROM monsters')
      return reply(`There are ${rows.length} monsters.`)
    },
  )

  server.registerTool(
    'getMonsterByName',
    {
      description: "Get a monster's habitat, rarity and weakness.",
      inputSchema: z.strictObject({ name: z.string() }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ name }) => {
      const monster = await findMonster(name)
      if (!monster) {
        return { ...reply(`No monster is called ${name}.`), isError: true }
      }
      return reply(JSON.stringify(monster))
    },
  )

  return server
})
