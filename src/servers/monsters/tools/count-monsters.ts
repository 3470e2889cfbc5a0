import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { amongFilter, IS_AMONG } from '../among.ts'
import { answer, READS, type Context } from '../context.ts'
import { Counts, envelope } from '../envelope.ts'
import { choice, limit, reason } from '../inputs.ts'
import { MONSTER_TABLES } from '../monster.ts'
import { plural, tally, type Group } from '../ranking.ts'

/** The model picks a key of this table, so none of its text becomes SQL. */
const GROUPS = {
  type: 'SELECT c.category_name',
  subcategory: 'SELECT s.subcategory_name',
  habitat: 'SELECT m.habitat',
  biome: 'SELECT m.biome',
  rarity: 'SELECT m.rarity',
  yearFound: String.raw`SELECT coalesce(substring(m.discovery FROM '\m[12]\d{3}(?=s?\M)'), 'unknown')`,
  weakAgainst: 'SELECT target_name FROM hindrances WHERE monster_id = m.monster_id',
  strongAgainst: 'SELECT target_name FROM augments WHERE monster_id = m.monster_id',
  keyword: 'SELECT keyword_name FROM keywords JOIN questworlds_stats USING (stats_id) WHERE monster_id = m.monster_id',
  flaw: 'SELECT flaw_name FROM flaws JOIN questworlds_stats USING (stats_id) WHERE monster_id = m.monster_id',
}

// ROLLUP adds a row without a value, which counts each monster once.
const count = (by: keyof typeof GROUPS) => `
SELECT value, count(DISTINCT m.monster_id)::int AS count, array_to_json(array_agg(DISTINCT m.name)) AS members
FROM ${MONSTER_TABLES}, LATERAL (${GROUPS[by]}) groups (value)
WHERE ${IS_AMONG}
GROUP BY ROLLUP (value) ORDER BY value NULLS FIRST`

export function countMonsters(server: McpServer, { bestiary, dbFor }: Context) {
  const filter = amongFilter(bestiary)
  return server.registerTool(
    'countMonsters',
    {
      title: 'Count monsters',
      description: 'Count and name them in groups.',
      inputSchema: z.strictObject({
        by: choice(Object.keys(GROUPS) as (keyof typeof GROUPS)[]),
        among: filter.input,
        limit: limit(8),
        reason,
      }),
      outputSchema: envelope(Counts),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': ['rarity', 'habitat'].map((by) => ({ label: `By ${by}`, arguments: { by } })),
      },
    },
    async ({ by, among, limit }, ctx) => {
      const [all, ...groups] = await dbFor(ctx).query<Group>(count(by), filter.params(among))
      const { note, ...data } = tally(groups, limit)
      const summary = `${plural(all?.count ?? 0, 'monster')} in ${plural(groups.length, 'group')}.${note}`
      return answer({ data, summary, next: [], source: bestiary.source })
    },
  )
}
