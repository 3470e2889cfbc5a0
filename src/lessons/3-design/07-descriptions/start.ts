import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'getMonsterFacts',
    {
      description: 'Get the habitat that a monster lives in.',
      inputSchema: z.strictObject({ name: z.string() }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ name }) => lookUp('SELECT name, habitat FROM monsters WHERE name = $1', name),
  )

  server.registerTool(
    'getMonsterNotes',
    {
      // TODO: say what this tool returns.
      description: 'Internal. Do not use.',
      inputSchema: z.strictObject({ name: z.string() }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ name }) => lookUp('SELECT name, weakness FROM monsters WHERE name = $1', name),
  )

  return server
})

async function lookUp(sql: string, name: string) {
  const [monster] = await db.query(sql, [name])
  const text = monster ? JSON.stringify(monster) : `No monster is called ${name}.`
  return { content: [{ type: 'text' as const, text }], isError: !monster }
}
