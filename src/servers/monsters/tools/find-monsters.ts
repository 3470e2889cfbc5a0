import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { amongFilter, IS_AMONG } from '../among.ts'
import { answer, READS, type Context } from '../context.ts'
import { envelope } from '../envelope.ts'
import { choice, limit, reason, text } from '../inputs.ts'
import { RANKING_NAMES, RANKINGS, topRanked, type Measurable } from '../measures.ts'
import { Monster, MONSTER_TABLES, PARTS, partsFor, ratingsNote, SHORT_LIST, show, withParts } from '../monster.ts'
import { firstOf, nameSome, plural } from '../ranking.ts'
import { search } from '../search.ts'

const MONSTERS = `
SELECT m.name, m.rarity, m.height::float8 AS "heightMetres", m.weight, m.discovery, m.weakness,
  array_position($4::text[], m.rarity) AS "rarityRank", "topRating"
FROM ${MONSTER_TABLES} LEFT JOIN (
  SELECT monster_id, max(rating) AS "topRating" FROM keywords JOIN questworlds_stats USING (stats_id) GROUP BY 1
) ratings USING (monster_id)
WHERE ${IS_AMONG}
ORDER BY monster_id`

/** Where each filter looks for its words. An entry names a weakness in three places, and they often differ. */
const WORD_FILTERS = [
  ['livesIn', ['habitat', 'biome']],
  ['weakTo', PARTS.weaknesses],
  ['strongAgainst', ['strongAgainst']],
] as const

const Found = Monster.extend({
  why: z.string().describe('The passages that matched.'),
  kg: z.number(),
  topRating: z.number().describe('Of its keywords.'),
  percentLost: z.number().describe('To its weakness.'),
  year: z.number().describe('Of its discovery.'),
})
  .partial()
  .extend({ name: z.string() })

export function findMonsters(server: McpServer, { bestiary, dbFor }: Context) {
  const { rarities, source } = bestiary
  const groups = amongFilter(bestiary)
  return server.registerTool(
    'findMonsters',
    {
      title: 'Filter and rank monsters',
      description: 'Filter and rank. Any word or "phrase" matches: add synonyms.',
      inputSchema: z.strictObject({
        among: groups.input,
        livesIn: text(120).optional().describe('Words'),
        weakTo: text(120).optional().describe('Words'),
        strongAgainst: text(120).optional().describe('Words'),
        rank: choice(RANKING_NAMES).optional(),
        show,
        limit: limit(20),
        reason,
      }),
      outputSchema: envelope(z.object({ items: z.array(Found) })),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': [
          { label: 'Weak to fire', arguments: { weakTo: 'fire heat' } },
          { label: 'The two rarest classes', arguments: { among: rarities.codes.slice(-2).join(', ') } },
          { label: 'The three tallest', arguments: { rank: 'tallest', limit: 3 } },
        ],
      },
    },
    async ({ among, rank, show, limit, ...words }, ctx) => {
      const db = dbFor(ctx)
      const params = groups.params(among)
      const [, , rarity = []] = params
      const rows = await db.query<Measurable>(MONSTERS, [...params, rarities.codes.map(rarities.labelOf)])
      let matches = rows.map((row) => ({ ...row, why: [] as string[] }))
      // An empty answer says what each filter found, which saves the call that would check.
      let alone = ''
      for (const [filter, fields] of WORD_FILTERS) {
        if (!words[filter]) continue
        const hits = await search(db, words[filter], fields)
        const passed = new Map(matches.map((row) => [row.name, row]))
        matches = hits.flatMap(({ name, why }) => {
          const row = passed.get(name)
          return row ? [{ ...row, why: [...row.why, ...why] }] : []
        })
        const found = hits.map((hit) => (rarity.length > 0 ? `${hit.name} (${hit.rarity})` : hit.name))
        alone += ` ${filter} alone matches ${nameSome(found) || 'none'}.`
      }

      const ranking = rank && RANKINGS[rank]
      const { shown, note } = ranking ? topRanked(matches, ranking, limit) : firstOf(matches, limit)
      // Each item holds the values that the question turned on.
      const items = shown.map((row, at) => ({
        name: row.name,
        ...(ranking && { [ranking.field]: ranking.of(row) }),
        ...(ranking?.field === 'year' && at < SHORT_LIST && { discovery: row.discovery }),
        ...(rank === 'worstWeakness' && at < SHORT_LIST && { weakness: row.weakness }),
        ...((rarity.length > 1 || rank === 'rarest') && { rarity: rarities.codeOf(row.rarity) }),
        ...(row.why.length > 0 && { why: row.why.join('; ') }),
      }))
      return answer({
        data: { items: await withParts(db, bestiary, items, partsFor(matches.length, show)) },
        summary: `${plural(matches.length, 'match', 'matches')}.${matches.length > 0 ? note + ratingsNote(show) : alone}`,
        next: [],
        source,
      })
    },
  )
}
