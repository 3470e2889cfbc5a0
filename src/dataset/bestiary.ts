import { nameKey } from './markdown.ts'
import type { Monster } from './monster.ts'
import { parseMonster } from './parse.ts'

export interface SourceFile {
  name: string
  text: string
}

// These become enums and lookup tables, where "Very Rare" and "very rare" must not be two values.
const SHARED_FIELDS = ['category', 'subcategory', 'habitat', 'rarity'] as const

/** The monsters of a set of files, in name order. */
export function parseBestiary(files: SourceFile[]): Monster[] {
  const fileByName = new Map<string, string>()
  const monsters = files.map((file) => {
    const monster = parseMonster(file.text, file.name)
    const other = fileByName.get(nameKey(monster.name))
    if (other) throw new Error(`${file.name}: Name: "${monster.name}" is also the name in ${other}. Rename one.`)
    fileByName.set(nameKey(monster.name), file.name)
    return monster
  })
  monsters.sort((a, b) => a.name.localeCompare(b.name, 'en'))

  for (const field of SHARED_FIELDS) {
    const written = monsters.map((monster) => monster[field])
    for (const monster of monsters) monster[field] = commonestSpelling(monster[field], written)
  }
  return monsters
}

function commonestSpelling(value: string, written: string[]): string {
  const counts = new Map<string, number>()
  for (const spelling of written) {
    if (nameKey(spelling) === nameKey(value)) counts.set(spelling, (counts.get(spelling) ?? 0) + 1)
  }
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0]
}
