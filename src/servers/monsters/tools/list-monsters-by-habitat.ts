import { z } from 'zod'
import { envelope, pageOf } from '../../toolkit/envelope.ts'
import { cursor, limit, reason } from '../../toolkit/inputs.ts'
import { defineTool, READS } from '../../toolkit/tool.ts'
import type { Bestiary } from '../bestiary.ts'
import { listMonsters } from '../list-monsters.ts'
import { Brief } from '../monster.ts'

export function listMonstersByHabitat(bestiary: Bestiary) {
  const { habitats, rarities, first } = bestiary
  const habitat = habitats.codeOf(first.habitat)
  return defineTool({
    name: 'listMonstersByHabitat',
    title: 'List monsters of a habitat',
    description:
      'List the monsters of one habitat in name order, each with its type, biome and rarity. ' +
      'The summary gives the total. Pass nextCursor back until it is null.',
    input: z.strictObject({
      habitat: habitats.input.describe('The habitat to list.'),
      rarity: rarities.input.optional().describe('Only this rarity.'),
      limit: limit(25),
      cursor,
      reason,
    }),
    output: envelope(pageOf(Brief)),
    annotations: READS,
    examples: [
      { label: habitat, arguments: { habitat } },
      { label: `Only ${first.rarity.toLowerCase()}`, arguments: { habitat, rarity: rarities.codeOf(first.rarity) } },
      { label: 'Past the limit', arguments: { habitat, limit: 500 } },
    ],
    run: (args, context) => listMonsters('listMonstersByHabitat', bestiary, args, context),
  })
}
