import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { answer, READS, type Context } from '../context.ts'
import { envelope } from '../envelope.ts'
import { choice, limit, reason, text } from '../inputs.ts'
import { Monster, PARTS, show, withParts, type Part } from '../monster.ts'
import { firstOf, nameSome, plural } from '../ranking.ts'
import { search } from '../search.ts'

/** What a monster can do. Its abilities are filed under its keywords. */
const POWERS = ['primaryPower', 'secondaryPower', 'specialAbility', 'keywords']

/** A search that leaves one monster has named it, and the question is then usually about one of these. */
const OF_A_LONE_HIT: Part[] = ['powers', 'weaknesses', 'behavior']

const Hit = Monster.partial().extend({ name: z.string(), why: z.string().describe('The passages that matched best.') })

export const searchMonsters = (server: McpServer, { bestiary, dbFor }: Context) =>
  server.registerTool(
    'searchMonsters',
    {
      title: 'Search the bestiary',
      description: 'Search whole entries, or read several by name. Hits quote whole passages.',
      inputSchema: z.strictObject({
        q: text(120).describe('Any word or "exact phrase"'),
        part: choice(['powers', 'looks', 'behavior', 'discovery', 'specimens']).optional(),
        show,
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
    async ({ q, part, show, limit }, ctx) => {
      const db = dbFor(ctx)
      const hits = await search(db, q, part === 'powers' ? POWERS : part && PARTS[part])
      const { shown, note } = firstOf(hits, limit)
      const items = shown.map(({ name, why }) => ({ name, why: why.slice(0, 2).join('; ') }))
      const rest = note && ` The rest: ${nameSome(hits.slice(limit).map(({ name }) => name))}.`
      const parts = show ?? (hits.length === 1 && !part ? OF_A_LONE_HIT : [])
      return answer({
        data: { items: await withParts(db, bestiary, items, parts), nextCursor: null },
        summary: `${plural(hits.length, 'match', 'matches')} for "${q}".${hits.length > 0 ? note + rest : ' No entry has any of these words.'}`,
        next: [],
        source: bestiary.source,
      })
    },
  )
