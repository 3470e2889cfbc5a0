import { readMonsterFile } from './markdown.ts'
import { parseHeight } from './height.ts'
import type { Monster } from './monster.ts'
import { parseAffinities, parseFlaws, parseKeywords } from './stats.ts'

// The tools accept no longer name, so such a monster could never be looked up.
const MAX_NAME_LENGTH = 64

/** Throws an error that names the file and the field when the Markdown is malformed. */
export function parseMonster(markdown: string, fileName: string): Monster {
  const file = readMonsterFile(markdown, fileName)
  if (file.title.length > MAX_NAME_LENGTH) {
    file.fail('Name', `has ${file.title.length} characters. Shorten it to ${MAX_NAME_LENGTH}.`)
  }
  return {
    name: file.title,
    category: file.field('Category'),
    subcategory: file.field('Subcategory'),
    monsterType: file.field('Monster Type'),
    habitat: file.field('Habitat'),
    biome: file.field('Biome'),
    rarity: file.field('Rarity'),
    discovery: file.field('Discovery'),
    height: parseHeight(file.field('Height'), (problem) => file.fail('Height', problem)),
    weight: file.field('Weight'),
    appearance: file.field('Appearance'),
    primaryPower: file.field('Primary Power'),
    secondaryPower: file.field('Secondary Power'),
    specialAbility: file.field('Special Ability'),
    weakness: file.field('Weakness'),
    behaviorEcology: file.prose('Behavior and Ecology'),
    notableSpecimens: file.prose('Notable Specimens'),
    keywords: parseKeywords(file),
    flaws: parseFlaws(file),
    augments: parseAffinities(file, 'Strong Against'),
    hindrances: parseAffinities(file, 'Weak Against'),
  }
}
