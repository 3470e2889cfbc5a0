import { z } from 'zod'
import { badCursor, cutPage, keyIn } from './paging.ts'
import type { Database } from '../../db/database.ts'
import { answer } from './context.ts'
import type { Bestiary } from './bestiary.ts'
import { MONSTER_TABLES } from './monster.ts'

export const Brief = z.object({ name: z.string(), biome: z.string(), rarity: z.string() })
type Brief = z.infer<typeof Brief>

const PAGE = `
SELECT * FROM (
  SELECT m.monster_id AS id, m.name, m.biome, m.rarity, count(*) OVER ()::int AS total
  FROM ${MONSTER_TABLES}
  WHERE ($1::text IS NULL OR c.category_name = $1)
    AND ($2::text IS NULL OR m.habitat = $2)
    AND ($3::text IS NULL OR m.rarity = $3)
) matches
WHERE id > $4 ORDER BY id LIMIT $5`

interface Args {
  type?: string
  habitat?: string
  rarity?: string
  limit: number
  cursor?: string
}

/** One page of monsters in name order, for the tool called `tool`. */
export async function listMonsters(tool: string, bestiary: Bestiary, args: Args, db: Database) {
  const { type, habitat, rarity, limit, cursor } = args
  const filter = { type, habitat, rarity }
  const after = cursor ? keyIn(filter, cursor) : '0'
  if (!after) return badCursor(tool, { ...filter, limit })

  const rows = await db.query<Brief & { id: number; total: number }>(PAGE, [
    type ? bestiary.types.labelOf(type) : null,
    habitat ? bestiary.habitats.labelOf(habitat) : null,
    rarity ? bestiary.rarities.labelOf(rarity) : null,
    Number(after),
    limit + 1,
  ])
  const { shown, nextCursor } = cutPage(rows, limit, filter, ({ id }) => String(id))

  const total = rows[0]?.total ?? 0
  const wanted = Object.values(filter).filter(Boolean).join(' and ')
  const part = shown.length < total ? ` This page holds ${shown.length}.` : ''
  const next = nextCursor ? [{ tool, arguments: { ...filter, limit, cursor: nextCursor }, why: 'Next page' }] : []
  return answer(
    {
      data: {
        items: shown.map(({ name, biome, rarity }) => ({ name, biome, rarity: bestiary.rarities.codeOf(rarity) })),
        nextCursor,
      },
      summary: `${total} ${total === 1 ? 'monster matches' : 'monsters match'} ${wanted}.${part}`,
      next,
      source: bestiary.source,
    },
    nextCursor ? [`Cut to the limit of ${limit}.`] : [],
  )
}
