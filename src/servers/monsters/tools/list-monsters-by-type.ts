import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope, pageOf } from '../envelope.ts'
import { cursor, limit, reason } from '../inputs.ts'
import { READS, type Context } from '../context.ts'
import { listMonsters } from '../list-monsters.ts'
import { Brief } from '../monster.ts'

export function listMonstersByType(server: McpServer, { bestiary, dbFor }: Context) {
  const { types, rarities, first } = bestiary
  const type = types.codeOf(first.category)
  return server.registerTool(
    'listMonstersByType',
    {
      title: 'List monsters of a type',
      description:
        'List the monsters of one type in name order, each with its habitat, biome and rarity. ' +
        'The summary gives the total. Pass nextCursor back until it is null.',
      inputSchema: z.strictObject({
        type: types.input.describe('The type to list.'),
        rarity: rarities.input.optional().describe('Only this rarity.'),
        limit: limit(25),
        cursor,
        reason,
      }),
      outputSchema: envelope(pageOf(Brief)),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [
          { label: type, arguments: { type } },
          { label: 'Pages of 3', arguments: { type, limit: 3 } },
          { label: 'An invented type', arguments: { type: 'NO_SUCH_TYPE' } },
        ],
      },
    },
    (args, ctx) => listMonsters('listMonstersByType', bestiary, args, dbFor(ctx)),
  )
}
