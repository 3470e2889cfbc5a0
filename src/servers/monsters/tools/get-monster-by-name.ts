import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope } from '../envelope.ts'
import { reason } from '../inputs.ts'
import { answer, READS, type Context } from '../context.ts'
import { findMonster, Monster } from '../monster.ts'
import { monsterName, noSuchMonster } from '../names.ts'

export const getMonsterByName = (server: McpServer, { bestiary, dbFor }: Context) =>
  server.registerTool(
    'getMonsterByName',
    {
      title: 'Look up a monster',
      description:
        'Get all about one monster: habitat, size, powers, weakness, ratings, and what it is strong and weak against. ' +
        'If you have only a description, use searchMonsters first.',
      inputSchema: z.strictObject({ name: monsterName.describe('Its name, in any letter case.'), reason }),
      outputSchema: envelope(Monster),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [
          { label: bestiary.first.name, arguments: { name: bestiary.first.name } },
          { label: bestiary.second.name, arguments: { name: bestiary.second.name } },
          { label: 'A misspelt name', arguments: { name: bestiary.first.name.replace(/(?<=^.{3})./, '') } },
        ],
      },
    },
    async ({ name }, ctx) => {
      const db = dbFor(ctx)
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
  )
