import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope, pageOf } from '../envelope.ts'
import { cursor, limit, reason } from '../inputs.ts'
import { READS, type Context } from '../context.ts'
import { Brief, listMonsters } from '../list-monsters.ts'

export function listMonstersByType(server: McpServer, { bestiary, dbFor }: Context) {
  const { types, rarities, first } = bestiary
  const type = types.codeOf(first.category)
  return server.registerTool(
    'listMonstersByType',
    {
      title: 'List monsters of a type',
      description: 'Page through one type.',
      inputSchema: z.strictObject({
        type: types.input,
        rarity: rarities.input.optional(),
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
