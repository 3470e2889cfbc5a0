import type { DatabaseSetup } from '../db/config.ts'
import type { Monster } from './monster.ts'
import { ROLES, TABLES } from './schema.ts'
import { generateSightings } from './sightings.ts'

export function toSetup(monsters: Monster[]): DatabaseSetup {
  return { beforeRows: TABLES, rows: toRows(monsters), afterRows: ROLES }
}

export function toRows(monsters: Monster[]): DatabaseSetup['rows'] {
  const categories = [...new Set(monsters.map((monster) => monster.category))].sort()
  const subcategories = [...new Map(monsters.map((monster) => [subcategoryKey(monster), monster])).values()]
  const keywords = monsters.flatMap((monster, i) => monster.keywords.map((keyword) => ({ ...keyword, statsId: i + 1 })))
  const affinities = (kind: 'augments' | 'hindrances') =>
    monsters.flatMap((monster, i) =>
      monster[kind].map(({ target, modifier }) => ({ monster_id: i + 1, target_name: target, modifier })),
    )

  return {
    categories: withIds(
      'category_id',
      categories.map((name) => ({ category_name: name })),
    ),
    subcategories: withIds(
      'subcategory_id',
      subcategories.map(({ category, subcategory }) => ({
        subcategory_name: subcategory,
        category_id: categories.indexOf(category) + 1,
      })),
    ),
    monsters: withIds(
      'monster_id',
      monsters.map((monster) => ({
        name: monster.name,
        subcategory_id: subcategories.findIndex((other) => subcategoryKey(other) === subcategoryKey(monster)) + 1,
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
    questworlds_stats: withIds(
      'stats_id',
      monsters.map((_, i) => ({ monster_id: i + 1 })),
    ),
    keywords: withIds(
      'keyword_id',
      keywords.map((keyword) => ({
        stats_id: keyword.statsId,
        keyword_name: keyword.name,
        rating: keyword.rating,
        base_value: keyword.baseValue,
        improvement_points: keyword.improvementPoints,
      })),
    ),
    abilities: withIds(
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
    flaws: withIds(
      'flaw_id',
      monsters.flatMap(({ flaws }, i) =>
        flaws.map(({ name, rating }) => ({ stats_id: i + 1, flaw_name: name, rating })),
      ),
    ),
    augments: withIds('augment_id', affinities('augments')),
    hindrances: withIds('hindrance_id', affinities('hindrances')),
    sightings: generateSightings(monsters.map((monster) => monster.name)),
  }
}

const subcategoryKey = (monster: Monster) => `${monster.category}\n${monster.subcategory}`

const withIds = (column: string, rows: object[]) => rows.map((row, i) => ({ [column]: i + 1, ...row }))
