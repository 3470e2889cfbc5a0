import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { answer, READS, type Context } from '../context.ts'
import { Counts, envelope } from '../envelope.ts'
import { choice, limit, reason, several } from '../inputs.ts'
import { MONSTER_TABLES } from '../monster.ts'
import { plural, tally, type Group } from '../ranking.ts'

/** The model picks a key of this table, so none of its text becomes SQL. */
const GROUPS = {
  type: 'SELECT c.category_name',
  subcategory: 'SELECT s.subcategory_name',
  habitat: 'SELECT m.habitat',
  biome: 'SELECT m.biome',
  rarity: 'SELECT m.rarity',
  weakAgainst: 'SELECT target_name FROM hindrances WHERE monster_id = m.monster_id',
  strongAgainst: 'SELECT target_name FROM augments WHERE monster_id = m.monster_id',
  flaw: 'SELECT flaw_name FROM flaws JOIN questworlds_stats USING (stats_id) WHERE monster_id = m.monster_id',
}

// ROLLUP adds a row without a value, which counts each monster once.
const count = (by: keyof typeof GROUPS) => `
SELECT value, count(DISTINCT m.monster_id)::int AS count
FROM ${MONSTER_TABLES}, LATERAL (${GROUPS[by]}) groups (value)
WHERE ($1::text IS NULL OR c.category_name = $1) AND (cardinality($2::text[]) = 0 OR m.rarity = ANY ($2))
GROUP BY ROLLUP (value) ORDER BY value NULLS FIRST`

export function countMonsters(server: McpServer, { bestiary, dbFor }: Context) {
  const { types, rarities, source } = bestiary
  return server.registerTool(
    'countMonsters',
    {
      title: 'Count monsters',
      description: 'Count in groups, largest first.',
      inputSchema: z.strictObject({
        by: choice(Object.keys(GROUPS) as (keyof typeof GROUPS)[]),
        type: types.input.optional(),
        rarity: several(rarities.input, rarities.codes.length).optional().describe('Any of these'),
        limit: limit(8),
        reason,
      }),
      outputSchema: envelope(Counts),
      annotations: READS,
      _meta: {
        'mcp-playground/examples': ['rarity', 'habitat'].map((by) => ({ label: `By ${by}`, arguments: { by } })),
      },
    },
    async ({ by, type, rarity = [], limit }, ctx) => {
      const params = [type ? types.labelOf(type) : null, rarity.map(rarities.labelOf)]
      const [all, ...groups] = await dbFor(ctx).query<Group>(count(by), params)
      const { counts, note } = tally(groups, limit)
      const summary = `${plural(all?.count ?? 0, 'monster')} in ${plural(groups.length, 'group')}.${note}`
      return answer({ data: { counts }, summary, next: [], source })
    },
  )
}
