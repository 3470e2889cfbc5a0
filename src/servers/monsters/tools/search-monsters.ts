import { z } from 'zod'
import { envelope } from '../../toolkit/envelope.ts'
import { limit, reason, text } from '../../toolkit/inputs.ts'
import { answer, defineTool, READS } from '../../toolkit/tool.ts'
import type { Bestiary } from '../bestiary.ts'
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

export const searchMonsters = (bestiary: Bestiary) =>
  defineTool({
    name: 'searchMonsters',
    title: 'Search the bestiary',
    description:
      'Find monsters by words in their name, looks, powers, weakness, habitat or lore, best match first. ' +
      'Use it when you do not know the name.',
    input: z.strictObject({ q: text(120).describe('A few plain English words.'), limit: limit(10), reason }),
    output: envelope(z.object({ items: z.array(Brief), nextCursor: z.null() })),
    annotations: READS,
    perMinute: 20,
    examples: [bestiary.first.biome, bestiary.second.habitat].map((q) => ({ label: q, arguments: { q } })),

    async run({ q, limit }, { db, policy }) {
      const rows = await db.query<Brief & { total: number }>(SEARCH, [q, limit])
      const [best] = rows
      if (best && best.total > limit) policy.push(`Cut to the best ${limit} of ${best.total}.`)
      return answer({
        data: { items: rows.map((row) => brief(bestiary, row)), nextCursor: null },
        summary: best
          ? `${best.total} ${best.total === 1 ? 'match' : 'matches'} for "${q}". The best is ${best.name}.`
          : `Nothing matches "${q}". Try other words.`,
        next: rows.slice(0, 2).map(({ name }) => lookUp(name)),
        source: bestiary.source,
      })
    },
  })
