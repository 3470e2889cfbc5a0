import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope, pageOf } from '../envelope.ts'
import { cursor, limit, reason } from '../inputs.ts'
import { READS, type Context } from '../context.ts'
import { Brief, listMonsters } from '../list-monsters.ts'

export function listMonstersByHabitat(server: McpServer, { bestiary, dbFor }: Context) {
  const { habitats, rarities, first } = bestiary
  const habitat = habitats.codeOf(first.habitat)
  return server.registerTool(
    'listMonstersByHabitat',
    {
      title: 'List monsters of a habitat',
      description: 'Page through one habitat.',
      inputSchema: z.strictObject({
        habitat: habitats.input,
        rarity: rarities.input.optional(),
        limit: limit(25),
        cursor,
        reason,
      }),
      outputSchema: envelope(pageOf(Brief)),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [
          { label: habitat, arguments: { habitat } },
          {
            label: `Only ${first.rarity.toLowerCase()}`,
            arguments: { habitat, rarity: rarities.codeOf(first.rarity) },
          },
          { label: 'Past the limit', arguments: { habitat, limit: 500 } },
        ],
      },
    },
    (args, ctx) => listMonsters('listMonstersByHabitat', bestiary, args, dbFor(ctx)),
  )
}
