import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { answer, READS, type Context } from '../context.ts'
import { envelope } from '../envelope.ts'
import { choice, limit, reason, several, text } from '../inputs.ts'
import { RANKING_NAMES, RANKINGS, topRanked, type Measurable } from '../measures.ts'
import { MONSTER_TABLES, PARTS } from '../monster.ts'
import { firstOf, nameSome, plural } from '../ranking.ts'
import { search } from '../search.ts'

const MONSTERS = `
SELECT m.name, m.rarity, m.height::float8 AS "heightMetres", m.weight, m.discovery,
  array_position($3::text[], m.rarity) AS "rarityRank", "topRating"
FROM ${MONSTER_TABLES} LEFT JOIN (
  SELECT monster_id, max(rating) AS "topRating" FROM keywords JOIN questworlds_stats USING (stats_id) GROUP BY 1
) ratings USING (monster_id)
WHERE ($1::text IS NULL OR c.category_name = $1) AND (cardinality($2::text[]) = 0 OR m.rarity = ANY ($2))
ORDER BY monster_id`

/** Where each filter looks for its words. An entry names a weakness in three places, and they often differ. */
const WORD_FILTERS = [
  ['livesIn', ['habitat', 'biome']],
  ['weakTo', PARTS.weaknesses],
  ['strongAgainst', ['strongAgainst']],
] as const

const Found = z
  .object({
    why: z.string().describe('The passages that matched.'),
    rarity: z.string(),
    heightMetres: z.number(),
    kg: z.number(),
    topRating: z.number().describe('Of its keywords.'),
    year: z.number().describe('Of its discovery.'),
  })
  .partial()
  .extend({ name: z.string() })

export function findMonsters(server: McpServer, { bestiary, dbFor }: Context) {
  const { types, rarities, source } = bestiary
  return server.registerTool(
    'findMonsters',
    {
      title: 'Filter and rank monsters',
      description:
        'Name, count or rank the monsters that pass every filter. Any word may match, so add synonyms: "fire heat".',
      inputSchema: z.strictObject({
        type: types.input.optional(),
        rarity: several(rarities.input, rarities.codes.length).optional().describe('Any of these'),
        livesIn: text(120).optional().describe('Habitat or biome words'),
        weakTo: text(120).optional().describe('Words'),
        strongAgainst: text(120).optional().describe('Words'),
        rank: choice(RANKING_NAMES).optional(),
        limit: limit(20),
        reason,
      }),
      outputSchema: envelope(z.object({ items: z.array(Found) })),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [
          { label: 'Weak to fire', arguments: { weakTo: 'fire heat' } },
          { label: 'The three tallest', arguments: { rank: 'tallest', limit: 3 } },
        ],
      },
    },
    async ({ type, rarity = [], rank, limit, ...words }, ctx) => {
      const db = dbFor(ctx)
      const rows = await db.query<Measurable & { name: string; rarity: string }>(MONSTERS, [
        type ? types.labelOf(type) : null,
        rarity.map(rarities.labelOf),
        rarities.codes.map(rarities.labelOf),
      ])
      const searches: { filter: string; hits: Map<string, string[]> }[] = []
      for (const [filter, fields] of WORD_FILTERS) {
        if (!words[filter]) continue
        const hits = await search(db, words[filter], fields)
        searches.push({ filter, hits: new Map(hits.map(({ name, why }) => [name, why])) })
      }
      const matches = rows.filter(({ name }) => searches.every(({ hits }) => hits.has(name)))

      const ranking = rank && RANKINGS[rank]
      const { shown, note } = ranking ? topRanked(matches, ranking, limit) : firstOf(matches, limit)
      // Each item holds its name and what the question turned on, and nothing else.
      const items = shown.map((row) => ({
        name: row.name,
        ...(ranking && { [ranking.field]: ranking.of(row) }),
        ...((rarity.length > 1 || rank === 'rarest') && { rarity: rarities.codeOf(row.rarity) }),
        ...(searches.length > 0 && { why: searches.flatMap(({ hits }) => hits.get(row.name)).join('; ') }),
      }))
      // An empty answer says which filter emptied it, which saves the call that would check.
      const alone = searches.map(
        ({ filter, hits }) => ` ${filter} alone matches ${nameSome([...hits.keys()]) || 'none'}.`,
      )
      return answer({
        data: { items },
        summary: `${plural(matches.length, 'match', 'matches')}.${matches.length > 0 ? note : alone.join('')}`,
        next: [],
        source,
      })
    },
  )
}
