import type { About } from '../dataset/monster.ts'

export interface TableInfo {
  schema: string
  name: string
  comment: string | null
  columns: { name: string; type: string; nullable: boolean; references: string | null }[]
}

/** What is known of the data at build time, so that servers can describe themselves before Postgres has loaded. */
export interface Catalog {
  about: About
  /** Whether the site ships the data set's licence, as `dataset-licence.txt`. */
  hasLicence: boolean
  categories: string[]
  habitats: string[]
  rarities: string[]
  /** In name order. Examples are made from these; answers never are. */
  monsters: { name: string; category: string; habitat: string; biome: string; rarity: string }[]
  tables: TableInfo[]
}
