import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope, pageOf } from '../envelope.ts'
import { cursor, limit, reason } from '../inputs.ts'
import { READS, type Context } from '../context.ts'
import { listMonsters } from '../list-monsters.ts'
import { Brief } from '../monster.ts'

export function listMonstersByHabitat(server: McpServer, { bestiary, dbFor }: Context) {
  const { habitats, rarities, first } = bestiary
  const habitat = habitats.codeOf(first.habitat)
  return server.registerTool(
    'listMonstersByHabitat',
    {
      title: 'List monsters of a habitat',
      description:
        'List the monsters of one habitat in name order, each with its type, biome and rarity. ' +
        'The summary gives the total. Pass nextCursor back until it is null.',
      inputSchema: z.strictObject({
        habitat: habitats.input.describe('The habitat to list.'),
        rarity: rarities.input.optional().describe('Only this rarity.'),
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
