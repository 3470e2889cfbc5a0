import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { envelope } from '../envelope.ts'
import { limit, reason, text } from '../inputs.ts'
import { answer, READS, type Context } from '../context.ts'
import { brief, Brief, BRIEF_COLUMNS, MONSTER_TABLES } from '../monster.ts'
import { lookUp } from '../names.ts'

// plainto_tsquery reads its input as words, never as operators. Any word may match; those with all of them go first.
// The WHERE uses the index, so a search document is built only for the matching rows, once each.
const SEARCH = `
SELECT ${BRIEF_COLUMNS}, count(*) OVER ()::int AS total
FROM ${MONSTER_TABLES},
  plainto_tsquery('english', $1) every_word,
  CAST(replace(every_word::text, ' & ', ' | ') AS tsquery) any_word,
  search_document(m) document
WHERE search_document(m) @@ any_word
ORDER BY document @@ every_word DESC, ts_rank(document, any_word) DESC, m.monster_id
LIMIT $2`

export const searchMonsters = (server: McpServer, { bestiary, dbFor }: Context) =>
  server.registerTool(
    'searchMonsters',
    {
      title: 'Search the bestiary',
      description:
        'Find monsters by words in their name, looks, powers, weakness, habitat or lore, best match first. ' +
        'Use it when you do not know the name.',
      inputSchema: z.strictObject({ q: text(120).describe('A few plain English words.'), limit: limit(10), reason }),
      outputSchema: envelope(z.object({ items: z.array(Brief), nextCursor: z.null() })),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [bestiary.first.biome, bestiary.second.habitat].map((q) => ({
          label: q,
          arguments: { q },
        })),
      },
    },
    async ({ q, limit }, ctx) => {
      const db = dbFor(ctx)
      const policy: string[] = []
      const rows = await db.query<Brief & { total: number }>(SEARCH, [q, limit])
      const [best] = rows
      if (best && best.total > limit) policy.push(`Cut to the best ${limit} of ${best.total}.`)
      return answer(
        {
          data: { items: rows.map((row) => brief(bestiary, row)), nextCursor: null },
          summary: best
            ? `${best.total} ${best.total === 1 ? 'match' : 'matches'} for "${q}". The best is ${best.name}.`
            : `Nothing matches "${q}". Try other words.`,
          next: rows.slice(0, 2).map(({ name }) => lookUp(name)),
          source: bestiary.source,
        },
        policy,
      )
    },
  )
