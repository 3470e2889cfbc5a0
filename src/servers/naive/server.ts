// What people write first: a look-up for each table, which returns whole rows. It is here to be compared, not copied.
import { McpServer, type ServerContext } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Database } from '../../db/database.ts'
import { compactSchemas } from '../middleware/compact-schemas.ts'
import { logCalls } from '../middleware/log-calls.ts'
import { mask } from '../middleware/redact.ts'
import { VERSION, type Service } from '../service.ts'
import { addGuards, traced } from '../trace.ts'

const MONSTERS = `SELECT m.*, category_name AS category
FROM monsters m JOIN subcategories USING (subcategory_id) JOIN categories USING (category_id)`

const reads = (description: string) => ({ description, annotations: { readOnlyHint: true, openWorldHint: false } })
const byId = (description: string) => ({ ...reads(description), inputSchema: z.object({ monsterId: z.int32() }) })

export const createNaiveService = ({ db }: { db: Database }): Service => ({
  open({ observe }) {
    const server = new McpServer({ name: 'naive', title: 'Naive tools', version: VERSION })
    const rows = async (ctx: ServerContext, sql: string, ...params: (string | number | null)[]) => ({
      content: [{ type: 'text' as const, text: JSON.stringify(await traced(db, ctx).query(sql, params)) }],
    })

    server.registerTool(
      'listMonsters',
      {
        ...reads('List the monsters: all, or those of a category or habitat.'),
        inputSchema: z.object({ category: z.string().optional(), habitat: z.string().optional() }),
      },
      ({ category = null, habitat = null }, ctx) =>
        rows(
          ctx,
          `${MONSTERS} WHERE ($1::text IS NULL OR lower(category_name) = lower($1))
            AND ($2::text IS NULL OR lower(habitat) = lower($2)) ORDER BY monster_id`,
          category,
          habitat,
        ),
    )
    server.registerTool(
      'getMonster',
      { ...reads('Get a monster by name.'), inputSchema: z.object({ name: z.string() }) },
      ({ name }, ctx) => rows(ctx, `${MONSTERS} WHERE lower(name) = lower($1)`, name),
    )
    server.registerTool('getKeywords', byId("Get a monster's keywords."), ({ monsterId }, ctx) =>
      rows(ctx, 'SELECT k.* FROM keywords k JOIN questworlds_stats USING (stats_id) WHERE monster_id = $1', monsterId),
    )
    server.registerTool('getAbilities', byId("Get a monster's abilities."), ({ monsterId }, ctx) =>
      rows(ctx, 'SELECT a.* FROM abilities a JOIN questworlds_stats USING (stats_id) WHERE monster_id = $1', monsterId),
    )
    server.registerTool('getFlaws', byId("Get a monster's flaws."), ({ monsterId }, ctx) =>
      rows(ctx, 'SELECT f.* FROM flaws f JOIN questworlds_stats USING (stats_id) WHERE monster_id = $1', monsterId),
    )
    server.registerTool('getAugments', byId('Get what a monster is strong against.'), ({ monsterId }, ctx) =>
      rows(ctx, 'SELECT * FROM augments WHERE monster_id = $1', monsterId),
    )
    server.registerTool('getHindrances', byId('Get what a monster is weak against.'), ({ monsterId }, ctx) =>
      rows(ctx, 'SELECT * FROM hindrances WHERE monster_id = $1', monsterId),
    )

    addGuards(server, { logCalls: logCalls(observe, mask) })
    server.server.use('tools/list', compactSchemas)
    return server
  },
})
