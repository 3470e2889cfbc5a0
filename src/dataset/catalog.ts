import type { TableInfo } from '../db/tables.ts'
import type { About, Dataset } from './monster.ts'

/** What is known of the data at build time, so that servers can describe themselves before Postgres has loaded. */
export interface Catalog {
  about: About
  /** Whether the site ships the data set's licence, as `dataset-licence.txt`. */
  hasLicence: boolean
  categories: string[]
  habitats: string[]
  rarities: string[]
  /** In name order. These are only for examples. Answers always come from Postgres. */
  monsters: { name: string; category: string; habitat: string; biome: string; rarity: string }[]
  tables: TableInfo[]
}

type Source = Pick<Dataset, 'about' | 'licence'> & Pick<Catalog, 'monsters'>

export function toCatalog({ about, licence, monsters }: Source, tables: TableInfo[]): Catalog {
  const distinct = (field: 'category' | 'habitat' | 'rarity') =>
    [...new Set(monsters.map((monster) => monster[field]))].sort()
  return {
    about,
    hasLicence: licence !== undefined,
    categories: distinct('category'),
    habitats: distinct('habitat'),
    rarities: distinct('rarity'),
    monsters: monsters.map(({ name, category, habitat, biome, rarity }) => ({
      name,
      category,
      habitat,
      biome,
      rarity,
    })),
    tables,
  }
}
