import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { answer, READS, type Context } from '../context.ts'
import { envelope } from '../envelope.ts'
import { choice, limit, reason, text } from '../inputs.ts'
import { PARTS } from '../monster.ts'
import { firstOf, plural } from '../ranking.ts'
import { search } from '../search.ts'

/** What a monster can do. Its abilities are filed under its keywords. */
const POWERS = ['primaryPower', 'secondaryPower', 'specialAbility', 'keywords']

const Hit = z.object({ name: z.string(), why: z.string().describe('The passages that matched best.') })

export const searchMonsters = (server: McpServer, { bestiary, dbFor }: Context) =>
  server.registerTool(
    'searchMonsters',
    {
      title: 'Search the bestiary',
      description: 'Search whole entries for any of the words, best first. Each hit quotes its match.',
      inputSchema: z.strictObject({
        q: text(120).describe('Keywords and synonyms'),
        part: choice(['powers', 'looks', 'behavior', 'discovery', 'specimens']).optional(),
        limit: limit(5),
        reason,
      }),
      outputSchema: envelope(z.object({ items: z.array(Hit), nextCursor: z.null() })),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [bestiary.first.biome, bestiary.second.habitat].map((q) => ({
          label: q,
          arguments: { q },
        })),
      },
    },
    async ({ q, part, limit }, ctx) => {
      const hits = await search(dbFor(ctx), q, part === 'powers' ? POWERS : part && PARTS[part])
      const { shown, note } = firstOf(hits, limit)
      const items = shown.map(({ name, why }) => ({ name, why: why.slice(0, 2).join('; ') }))
      return answer({
        data: { items, nextCursor: null },
        summary: `${plural(hits.length, 'match', 'matches')} for "${q}".${hits.length > 0 ? note : ' Try other words.'}`,
        next: [],
        source: bestiary.source,
      })
    },
  )
