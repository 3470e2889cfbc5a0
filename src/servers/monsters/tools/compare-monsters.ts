import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope } from '../envelope.ts'
import { reason } from '../inputs.ts'
import { reportProgress } from '../../results.ts'
import { answer, READS, type Context } from '../context.ts'
import { Brief, findMonster, Monster } from '../monster.ts'
import { lookUp, monsterName, noSuchMonster } from '../names.ts'

const Side = Brief.extend(Monster.pick({ heightMetres: true, weight: true, primaryPower: true, weakness: true }).shape)
const TRAITS = ['type', 'habitat', 'rarity'] as const

export const compareMonsters = (server: McpServer, { bestiary, dbFor }: Context) =>
  server.registerTool(
    'compareMonsters',
    {
      title: 'Compare two monsters',
      description:
        'Put two monsters side by side: size, main power and weakness, which is taller, and which traits they share. ' +
        'It does not say who would win a fight.',
      inputSchema: z.strictObject({
        first: monsterName.describe("One monster's name."),
        second: monsterName.describe("The other's name."),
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
      const height = taller
        ? `${taller} is taller`
        : gap === 0
          ? 'They are equally tall'
          : 'Their heights cannot be compared'
      const shared = TRAITS.filter((trait) => a[trait] === b[trait])
      return answer({
        data: { monsters: [Side.parse(a), Side.parse(b)], taller, shared },
        summary: `${height}. ${a.name} and ${b.name} ${shared.length ? `share their ${shared.join(' and ')}` : 'differ in type, habitat and rarity'}.`,
        next: [lookUp(a.name), lookUp(b.name)],
        source: bestiary.source,
      })
    },
  )
