import { z } from 'zod'
import { envelope } from '../../toolkit/envelope.ts'
import { reason } from '../../toolkit/inputs.ts'
import { answer, defineTool, READS } from '../../toolkit/tool.ts'
import type { Bestiary } from '../bestiary.ts'
import { findMonster, Monster } from '../monster.ts'
import { monsterName, noSuchMonster } from '../names.ts'

export const getMonsterByName = (bestiary: Bestiary) =>
  defineTool({
    name: 'getMonsterByName',
    title: 'Look up a monster',
    description:
      'Get all about one monster: habitat, size, powers, weakness, ratings, and what it is strong and weak against. ' +
      'If you have only a description, use searchMonsters first.',
    input: z.strictObject({ name: monsterName.describe('Its name, in any letter case.'), reason }),
    output: envelope(Monster),
    annotations: READS,
    examples: [
      { label: bestiary.first.name, arguments: { name: bestiary.first.name } },
      { label: bestiary.second.name, arguments: { name: bestiary.second.name } },
      { label: 'A misspelt name', arguments: { name: bestiary.first.name.replace(/(?<=^.{3})./, '') } },
    ],

    async run({ name }, { db }) {
      const monster = await findMonster(db, bestiary, name)
      if (!monster) return noSuchMonster(db, name)
      const { type, habitat, rarity } = monster
      return answer({
        data: monster,
        summary: `${monster.name} (${monster.kind}, ${bestiary.rarities.labelOf(rarity).toLowerCase()}) lives in ${monster.biome}.`,
        next: [
          { tool: 'listMonstersByType', arguments: { type }, why: 'Others of its type' },
          { tool: 'listMonstersByHabitat', arguments: { habitat }, why: 'Others in its habitat' },
        ],
        source: bestiary.source,
      })
    },
  })
