import { readEntry } from './entry.ts'
import { parseHeight } from './height.ts'
import type { Monster } from './monster.ts'
import { parseAffinities, parseFlaws, parseKeywords } from './stats.ts'

// The tools accept no longer name, so such a monster could never be looked up.
const MAX_NAME_LENGTH = 64

/** Throws an error that names the file and the field when the Markdown is malformed. */
export function parseMonster(markdown: string, fileName: string): Monster {
  const entry = readEntry(markdown, fileName)
  if (entry.title.length > MAX_NAME_LENGTH) {
    entry.fail('Name', `has ${entry.title.length} characters. Shorten it to ${MAX_NAME_LENGTH}.`)
  }
  return {
    name: entry.title,
    category: entry.field('Category'),
    subcategory: entry.field('Subcategory'),
    monsterType: entry.field('Monster Type'),
    habitat: entry.field('Habitat'),
    biome: entry.field('Biome'),
    rarity: entry.field('Rarity'),
    discovery: entry.field('Discovery'),
    height: parseHeight(entry.field('Height'), (problem) => entry.fail('Height', problem)),
    weight: entry.field('Weight'),
    appearance: entry.field('Appearance'),
    primaryPower: entry.field('Primary Power'),
    secondaryPower: entry.field('Secondary Power'),
    specialAbility: entry.field('Special Ability'),
    weakness: entry.field('Weakness'),
    behaviorEcology: entry.prose('Behavior and Ecology'),
    notableSpecimens: entry.prose('Notable Specimens'),
    keywords: parseKeywords(entry),
    flaws: parseFlaws(entry),
    augments: parseAffinities(entry, 'Strong Against'),
    hindrances: parseAffinities(entry, 'Weak Against'),
  }
}
