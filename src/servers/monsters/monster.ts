import { z } from 'zod'
import type { Database } from '../../db/database.ts'
import type { Bestiary } from './bestiary.ts'
import { choice, several } from './inputs.ts'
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
  keywords: z.array(
    z.object({
      name: z.string(),
      rating: z.number(),
      improvementPoints: z.number().describe('Included in the rating.'),
      abilities: z.array(z.string()),
    }),
  ),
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
  ratings: ['keywords', 'flaws', 'card'],
} satisfies Record<string, (keyof Monster)[]>
export type Part = keyof typeof PARTS
export const PART_NAMES = Object.keys(PARTS) as Part[]

export function partsOf(monster: Monster, parts: readonly Part[]): Partial<Monster> {
  const fields: (keyof Monster)[] = parts.flatMap((part) => PARTS[part])
  // Where a monster has no fixed height, its appearance says why.
  if (fields.includes('heightMetres') && monster.heightMetres === null) fields.push('appearance')
  return Object.fromEntries(fields.map((field) => [field, monster[field]]))
}

/** Explains the ratings in the answers that hold them. In a description, this would cost tokens on every turn. */
export const ratingsNote = (parts: readonly Part[] = []) =>
  parts.includes('ratings')
    ? ' These QuestWorlds ratings are the only game statistics. Higher is stronger, and M adds 20.'
    : ''

/** One or two matches come with the parts that a model would most likely ask for next. */
export const partsFor = (matches: number, asked: Part[] = []): Part[] =>
  matches <= 2 ? ['basics', 'powers', 'weaknesses', ...asked] : asked

/** Lets a list carry more of each entry, which saves a look-up for each monster in it. */
export const show = several(choice(PART_NAMES), 8).optional().describe('Extra parts')

export const MONSTER_TABLES =
  'monsters m JOIN subcategories s USING (subcategory_id) JOIN categories c USING (category_id)'

const ENTRIES = `
SELECT m.name, c.category_name AS type, m.habitat, m.biome, m.rarity,
  s.subcategory_name AS subcategory, m.monster_type AS kind,
  m.height::float8 AS "heightMetres", m.weight, m.appearance, m.primary_power AS "primaryPower",
  m.secondary_power AS "secondaryPower", m.special_ability AS "specialAbility", m.weakness,
  m.behavior_ecology AS behavior, m.discovery, m.notable_specimens AS "notableSpecimens",
  array_to_json(ARRAY(
    SELECT json_build_object('name', keyword_name, 'rating', rating, 'improvementPoints', improvement_points, 'abilities', ARRAY(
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
FROM ${MONSTER_TABLES} JOIN questworlds_stats q USING (monster_id)`

async function readEntries(db: Database, bestiary: Bestiary, where: string, value: string | string[]) {
  const rows = await db.query<Omit<Monster, 'card'>>(`${ENTRIES} WHERE ${where}`, [value])
  return rows.map((row): Monster => ({
    ...row,
    // Answers use the same enum values as arguments, so that one call's output is the next one's input.
    type: bestiary.types.codeOf(row.type),
    habitat: bestiary.habitats.codeOf(row.habitat),
    rarity: bestiary.rarities.codeOf(row.rarity),
    card: `ragmonsters://images/${encodeURIComponent(row.name.toLowerCase())}`,
  }))
}

export const findMonster = async (db: Database, bestiary: Bestiary, name: string) =>
  (await readEntries(db, bestiary, IS_NAMED, name)).at(0)

export const SHORT_LIST = 10

/** Adds the parts that were asked for to each item. A short list also gets what people nearly always ask next. */
export async function withParts(db: Database, bestiary: Bestiary, items: { name: string }[], parts: Part[] = []) {
  const isShort = items.length <= SHORT_LIST
  if (items.length === 0 || (!isShort && parts.length === 0)) return items
  const entries = await readEntries(
    db,
    bestiary,
    'm.name = ANY ($1)',
    items.map(({ name }) => name),
  )
  return items.map((item) => {
    const entry = entries.find(({ name }) => name === item.name)!
    const { type, rarity, biome } = entry
    const { card: _card, ...asked } = partsOf(entry, parts)
    return { ...item, ...(isShort && { type, rarity, biome }), ...asked }
  })
}
