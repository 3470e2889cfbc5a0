import { acceptedContent, inputRequired, inputResponse } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope } from '../../toolkit/envelope.ts'
import { idempotencyKey, reason, text } from '../../toolkit/inputs.ts'
import { answer, defineTool, refuse } from '../../toolkit/tool.ts'
import { SELECT_SIGHTINGS, SIGHTINGS_SOURCE, type Sighting } from '../sighting.ts'

const Confirmation = z.object({ confirm: z.boolean().describe('Yes, delete it for good.') })

const notFound = () =>
  refuse('not_found', 'No sighting has this id. listSightings gives the ids.', {
    next: [{ tool: 'listSightings', arguments: {}, why: 'Find the id' }],
  })

export const deleteSighting = () =>
  defineTool({
    name: 'deleteSighting',
    title: 'Delete a sighting',
    description: 'Delete one sighting for good. Needs the admin role. The server asks the user to confirm first.',
    input: z.strictObject({
      id: text(20).toLowerCase().describe('An id from listSightings.'),
      idempotencyKey,
      reason,
    }),
    output: envelope(z.object({ id: z.string(), deleted: z.literal(true) })),
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    role: 'admin',

    async run({ id }, { db, request }) {
      // Another tenant's row is invisible here, so its id looks like one that doesn't exist.
      const [sighting] = await db.query<Sighting>(`${SELECT_SIGHTINGS} WHERE sighting_id = $1`, [id])
      if (!sighting) return notFound()

      // Elicitation asks the user directly, not the model. This handler runs again with their answer.
      if (inputResponse(request.inputResponses, id).kind === 'missing') {
        const message = `Delete sighting ${id} (${sighting.monster}, ${sighting.seenAt.slice(0, 10)})?`
        const inputRequests = { [id]: inputRequired.elicit({ message, requestedSchema: Confirmation }) }
        return { is: 'question', question: inputRequired({ inputRequests }) }
      }
      if (!acceptedContent(request.inputResponses, id, Confirmation)?.confirm)
        return refuse(
          'not_confirmed',
          'The user did not confirm, so nothing was deleted. Do not retry unless they ask.',
        )

      const deleted = await db.write('DELETE FROM field.sightings WHERE sighting_id = $1 RETURNING 1', [id])
      if (deleted.length === 0) return notFound()
      return answer({
        data: { id, deleted: true as const },
        summary: `Deleted sighting ${id} of ${sighting.monster}.`,
        next: [{ tool: 'listSightings', arguments: { monster: sighting.monster }, why: 'See what is left' }],
        source: SIGHTINGS_SOURCE,
      })
    },
  })
