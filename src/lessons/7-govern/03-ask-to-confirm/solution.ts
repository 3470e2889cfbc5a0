import { acceptedContent, inputRequired, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { refuse } from './guards.ts'

const Form = z.object({ confirm: z.boolean().describe('Yes, delete them.') })

/** For each open question's ticket, the monster that it is about. */
const tickets = new Map<string, string>()

function ask(monster: string) {
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join('-')
  tickets.set(ticket, monster)
  const message = `Delete every sighting of ${monster}?`
  const sure = inputRequired.elicit({ message, requestedSchema: Form })
  return inputRequired({ inputRequests: { sure }, requestState: ticket })
}

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'deleteSightings',
    {
      description: 'Delete every sighting of one monster, for good.',
      inputSchema: z.strictObject({
        monster: z.string().max(64),
      }),
      annotations: { destructiveHint: true },
    },
    async ({ monster }, ctx) => {
      const ticket = ctx.mcpReq.requestState<string>() ?? ''
      if (tickets.get(ticket) !== monster) return ask(monster)
      tickets.delete(ticket)

      const form = acceptedContent(ctx.mcpReq.inputResponses, 'sure', Form)
      if (!form?.confirm) return refuse('not_confirmed', 'Nothing was deleted.')

      const rows = await db.write(
        `DELETE FROM field.sightings WHERE monster_id IN
           (SELECT monster_id FROM monsters WHERE name = $1) RETURNING 1`,
        [monster],
        { tenant: 'north' },
      )
      return { content: [{ type: 'text', text: `Deleted ${rows.length}.` }] }
    },
  )
  return server
})
