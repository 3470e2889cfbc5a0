import { z } from 'zod'
import { envelope, pageOf } from '../../toolkit/envelope.ts'
import { cursor, limit, reason } from '../../toolkit/inputs.ts'
import { defineTool, READS } from '../../toolkit/tool.ts'
import type { Bestiary } from '../bestiary.ts'
import { listMonsters } from '../list-monsters.ts'
import { Brief } from '../monster.ts'

export function listMonstersByType(bestiary: Bestiary) {
  const { types, rarities, first } = bestiary
  const type = types.codeOf(first.category)
  return defineTool({
    name: 'listMonstersByType',
    title: 'List monsters of a type',
    description:
      'List the monsters of one type in name order, each with its habitat, biome and rarity. ' +
      'The summary gives the total. Pass nextCursor back until it is null.',
    input: z.strictObject({
      type: types.input.describe('The type to list.'),
      rarity: rarities.input.optional().describe('Only this rarity.'),
      limit: limit(25),
      cursor,
      reason,
    }),
    output: envelope(pageOf(Brief)),
    annotations: READS,
    examples: [
      { label: type, arguments: { type } },
      { label: 'Pages of 3', arguments: { type, limit: 3 } },
      { label: 'An invented type', arguments: { type: 'NO_SUCH_TYPE' } },
    ],
    run: (args, context) => listMonsters('listMonstersByType', bestiary, args, context),
  })
}
