import { z } from 'zod'
import type { Database } from '../../db/database.ts'
import type { Bestiary } from './bestiary.ts'
import { IS_NAMED } from './names.ts'

const Affinity = z.object({ target: z.string(), modifier: z.number() })

export const Monster = z.object({
  name: z.string(),
  type: z.string(),
  habitat: z.string(),
  biome: z.string(),
  rarity: z.string(),
  subcategory: z.string(),
  kind: z.string(),
  heightMetres: z.number().nullable().describe('Null when it has no fixed height.'),
  weight: z.string(),
  appearance: z.string(),
  primaryPower: z.string(),
  secondaryPower: z.string(),
  specialAbility: z.string(),
  weakness: z.string(),
  behavior: z.string(),
  discovery: z.string(),
  notableSpecimens: z.string(),
  keywords: z.array(z.object({ name: z.string(), rating: z.number(), abilities: z.array(z.string()) })),
  flaws: z.array(z.object({ name: z.string(), rating: z.number() })),
  strongAgainst: z.array(Affinity),
  weakAgainst: z.array(Affinity),
  card: z.string().describe('URI of an image of its ratings.'),
})
export type Monster = z.infer<typeof Monster>

/** An entry is long, so a caller asks for the parts that its question needs. */
export const PARTS = {
  basics: ['type', 'subcategory', 'habitat', 'biome', 'rarity', 'heightMetres', 'weight'],
  powers: ['primaryPower', 'secondaryPower', 'specialAbility', 'strongAgainst'],
  weaknesses: ['weakness', 'flaws', 'weakAgainst'],
  looks: ['kind', 'appearance'],
  behavior: ['behavior'],
  discovery: ['discovery'],
  specimens: ['notableSpecimens'],
  ratings: ['keywords', 'card'],
} satisfies Record<string, (keyof Monster)[]>
export const PART_NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[]

export const MONSTER_TABLES =
  'monsters m JOIN subcategories s USING (subcategory_id) JOIN categories c USING (category_id)'

const ONE_MONSTER = `
SELECT m.name, c.category_name AS type, m.habitat, m.biome, m.rarity,
  s.subcategory_name AS subcategory, m.monster_type AS kind,
  m.height::float8 AS "heightMetres", m.weight, m.appearance, m.primary_power AS "primaryPower",
  m.secondary_power AS "secondaryPower", m.special_ability AS "specialAbility", m.weakness,
  m.behavior_ecology AS behavior, m.discovery, m.notable_specimens AS "notableSpecimens",
  array_to_json(ARRAY(
    SELECT json_build_object('name', keyword_name, 'rating', rating, 'abilities', ARRAY(
      SELECT ability_name || ' (' || mastery_value || ')' FROM abilities a
      WHERE a.keyword_id = k.keyword_id ORDER BY ability_id))
    FROM keywords k WHERE k.stats_id = q.stats_id ORDER BY keyword_id)) AS keywords,
  array_to_json(ARRAY(
    SELECT json_build_object('name', flaw_name, 'rating', rating)
    FROM flaws f WHERE f.stats_id = q.stats_id ORDER BY flaw_id)) AS flaws,
  array_to_json(ARRAY(
    SELECT json_build_object('target', target_name, 'modifier', modifier)
    FROM augments a WHERE a.monster_id = m.monster_id ORDER BY augment_id)) AS "strongAgainst",
  array_to_json(ARRAY(
    SELECT json_build_object('target', target_name, 'modifier', modifier)
    FROM hindrances h WHERE h.monster_id = m.monster_id ORDER BY hindrance_id)) AS "weakAgainst"
FROM ${MONSTER_TABLES} JOIN questworlds_stats q USING (monster_id)
WHERE ${IS_NAMED}`

export async function findMonster(db: Database, bestiary: Bestiary, name: string): Promise<Monster | undefined> {
  const [row] = await db.query<Omit<Monster, 'card'>>(ONE_MONSTER, [name])
  return (
    row && {
      ...row,
      // Answers use the same enum values as arguments, so that one call's output is the next one's input.
      type: bestiary.types.codeOf(row.type),
      habitat: bestiary.habitats.codeOf(row.habitat),
      rarity: bestiary.rarities.codeOf(row.rarity),
      card: `ragmonsters://images/${encodeURIComponent(row.name.toLowerCase())}`,
    }
  )
}
