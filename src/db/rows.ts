import type { Monster } from '../dataset/monster.ts'
import { inventSightings } from './sightings.ts'

/** The rows of each table, by column name, in an order that satisfies the foreign keys. */
export type Rows = Record<string, object[]>

export function toRows(monsters: Monster[]): Rows {
  const categories = [...new Set(monsters.map((monster) => monster.category))].sort()
  const subcategories = [...new Map(monsters.map((monster) => [lineage(monster), monster])).values()]
  const keywords = monsters.flatMap((monster, i) => monster.keywords.map((keyword) => ({ ...keyword, statsId: i + 1 })))
  const affinities = (kind: 'augments' | 'hindrances') =>
    monsters.flatMap((monster, i) =>
      monster[kind].map(({ target, modifier }) => ({ monster_id: i + 1, target_name: target, modifier })),
    )

  return {
    categories: numbered(
      'category_id',
      categories.map((name) => ({ category_name: name })),
    ),
    subcategories: numbered(
      'subcategory_id',
      subcategories.map(({ category, subcategory }) => ({
        subcategory_name: subcategory,
        category_id: categories.indexOf(category) + 1,
      })),
    ),
    monsters: numbered(
      'monster_id',
      monsters.map((monster) => ({
        name: monster.name,
        subcategory_id: subcategories.findIndex((other) => lineage(other) === lineage(monster)) + 1,
        monster_type: monster.monsterType,
        habitat: monster.habitat,
        biome: monster.biome,
        rarity: monster.rarity,
        discovery: monster.discovery,
        height: monster.height,
        weight: monster.weight,
        appearance: monster.appearance,
        primary_power: monster.primaryPower,
        secondary_power: monster.secondaryPower,
        special_ability: monster.specialAbility,
        weakness: monster.weakness,
        behavior_ecology: monster.behaviorEcology,
        notable_specimens: monster.notableSpecimens,
      })),
    ),
    questworlds_stats: numbered(
      'stats_id',
      monsters.map((_, i) => ({ monster_id: i + 1 })),
    ),
    keywords: numbered(
      'keyword_id',
      keywords.map((keyword) => ({
        stats_id: keyword.statsId,
        keyword_name: keyword.name,
        rating: keyword.rating,
        base_value: keyword.baseValue,
        improvement_points: keyword.improvementPoints,
      })),
    ),
    abilities: numbered(
      'ability_id',
      keywords.flatMap(({ abilities, statsId }, i) =>
        abilities.map(({ name, mastery }) => ({
          stats_id: statsId,
          keyword_id: i + 1,
          ability_name: name,
          mastery_value: mastery,
        })),
      ),
    ),
    flaws: numbered(
      'flaw_id',
      monsters.flatMap(({ flaws }, i) =>
        flaws.map(({ name, rating }) => ({ stats_id: i + 1, flaw_name: name, rating })),
      ),
    ),
    augments: numbered('augment_id', affinities('augments')),
    hindrances: numbered('hindrance_id', affinities('hindrances')),
    sightings: inventSightings(monsters.map((monster) => monster.name)),
  }
}

const lineage = (monster: Monster) => `${monster.category}\n${monster.subcategory}`

const numbered = (column: string, rows: object[]) => rows.map((row, i) => ({ [column]: i + 1, ...row }))
