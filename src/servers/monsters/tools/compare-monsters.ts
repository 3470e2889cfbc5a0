import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope } from '../envelope.ts'
import { reason } from '../inputs.ts'
import { reportProgress } from '../../results.ts'
import { answer, READS, type Context } from '../context.ts'
import { findMonster, Monster } from '../monster.ts'
import { monsterName, noSuchMonster } from '../names.ts'

const Side = Monster.pick({
  name: true,
  kind: true,
  type: true,
  habitat: true,
  biome: true,
  rarity: true,
  heightMetres: true,
  weight: true,
  primaryPower: true,
  weakness: true,
}).extend({ flaws: z.array(z.string()), strongAgainst: z.array(z.string()), weakAgainst: z.array(z.string()) })

const side = (monster: Monster) =>
  Side.parse({
    ...monster,
    flaws: monster.flaws.map(({ name, rating }) => `${name} (${rating})`),
    strongAgainst: monster.strongAgainst.map(({ target, modifier }) => `${target} (${modifier})`),
    weakAgainst: monster.weakAgainst.map(({ target, modifier }) => `${target} (${modifier})`),
  })

const TRAITS = ['type', 'habitat', 'rarity'] as const

export const compareMonsters = (server: McpServer, { bestiary, dbFor }: Context) =>
  server.registerTool(
    'compareMonsters',
    {
      title: 'Compare two monsters',
      description: 'Basics, main power and weaknesses, side by side.',
      inputSchema: z.strictObject({
        first: monsterName.describe('A name'),
        second: monsterName.describe('A name'),
        reason,
      }),
      outputSchema: envelope(
        z.object({
          monsters: z.array(Side),
          taller: z.string().nullable().describe('Null when they are level, or one has no fixed height.'),
          shared: z.array(z.enum(TRAITS)),
        }),
      ),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [
          {
            label: `${bestiary.first.name} and ${bestiary.second.name}`,
            arguments: { first: bestiary.first.name, second: bestiary.second.name },
          },
        ],
      },
    },
    async ({ first, second }, ctx) => {
      const db = dbFor(ctx)
      const a = await findMonster(db, bestiary, first)
      if (!a) return noSuchMonster(db, first)
      reportProgress(ctx, { progress: 1, total: 2, message: `Found ${a.name}` })
      const b = await findMonster(db, bestiary, second)
      if (!b) return noSuchMonster(db, second)

      const gap = (a.heightMetres ?? NaN) - (b.heightMetres ?? NaN)
      const taller = gap > 0 ? a.name : gap < 0 ? b.name : null
      const height = taller ? `${taller} is taller` : gap === 0 ? 'They are equally tall' : 'One has no fixed height'
      const shared = TRAITS.filter((trait) => a[trait] === b[trait])
      return answer({
        data: { monsters: [side(a), side(b)], taller, shared },
        summary: `${height}. ${a.name} and ${b.name} ${shared.length ? `share their ${shared.join(' and ')}` : 'differ in type, habitat and rarity'}.`,
        next: [],
        source: bestiary.source,
      })
    },
  )
