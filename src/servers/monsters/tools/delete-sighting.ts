import { acceptedContent, inputRequired, type McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope } from '../envelope.ts'
import { idempotencyKey, reason, text } from '../inputs.ts'
import { refuse } from '../../results.ts'
import { answer, callerOf, scopeNote, type Context } from '../context.ts'
import { SELECT_SIGHTINGS, SIGHTINGS_SOURCE, type Sighting } from '../sighting.ts'

const Confirmation = z.object({ confirm: z.boolean().describe('Yes, delete it for good.') })

const notFound = () =>
  refuse('not_found', 'No sighting has this id. listSightings gives the ids.', {
    next: [{ tool: 'listSightings', arguments: {}, why: 'Find the id' }],
  })

export const deleteSighting = (server: McpServer, { dbFor, tickets }: Context) =>
  server.registerTool(
    'deleteSighting',
    {
      title: 'Delete a sighting',
      description: 'Delete one sighting for good. The server asks the user to confirm first.',
      inputSchema: z.strictObject({
        id: text(20).toLowerCase().describe('An id from listSightings.'),
        idempotencyKey,
        reason,
      }),
      outputSchema: envelope(z.object({ id: z.string(), deleted: z.literal(true) })),
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    },
    async ({ id }, ctx) => {
      const db = dbFor(ctx)
      // Another tenant's row is invisible here, so its id looks like one that doesn't exist.
      const [sighting] = await db.query<Sighting>(`${SELECT_SIGHTINGS} WHERE sighting_id = $1`, [id])
      if (!sighting) return notFound()

      // Elicitation asks the user directly, not the model. This handler runs again with their answer.
      // An answer counts only with the ticket of the question that this user was asked about this sighting.
      const about = `${callerOf(ctx).sub} deletes ${id}`
      if ((await tickets.redeem(ctx.mcpReq.requestState<string>() ?? '', ctx)) !== about) {
        const message = `Delete sighting ${id} (${sighting.monster}, ${sighting.seenAt.slice(0, 10)})?`
        const inputRequests = { [id]: inputRequired.elicit({ message, requestedSchema: Confirmation }) }
        return inputRequired({ inputRequests, requestState: await tickets.issue(about) })
      }
      if (!acceptedContent(ctx.mcpReq.inputResponses, id, Confirmation)?.confirm)
        return refuse(
          'not_confirmed',
          'The user did not confirm, so nothing was deleted. Do not retry unless they ask.',
        )

      const deleted = await db.write('DELETE FROM field.sightings WHERE sighting_id = $1 RETURNING 1', [id])
      if (deleted.length === 0) return notFound()
      return answer(
        {
          data: { id, deleted: true as const },
          summary: `Deleted sighting ${id} of ${sighting.monster}.`,
          next: [{ tool: 'listSightings', arguments: { monster: sighting.monster }, why: 'See what is left' }],
          source: SIGHTINGS_SOURCE,
        },
        [scopeNote(ctx)],
      )
    },
  )
