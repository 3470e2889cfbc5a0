import type { Lab } from '../playground/playground.ts'

export type Catalog = Lab['catalog']
export type Facts = ReturnType<typeof factsOf> & Record<string, string>

/** What `{{placeholders}}` stand for. They come from the catalog, so a lesson reads well before Postgres has loaded. */
export function factsOf({ monsters }: Catalog) {
  // A plain name can be typed on a phone, and put between quotes in SQL.
  const plain = monsters.filter(({ name }) => /^[a-z]+$/i.test(name))
  const [first, second] = [...plain, ...monsters]
  if (!first) throw new Error('The data set has no monsters.')
  const { name: monster, category, habitat, biome, rarity } = first
  const otherMonster = (second ?? first).name
  return { monster, otherMonster, category, habitat, biome, rarity, monsterCount: String(monsters.length) }
}

/** Fills the placeholders in a text, or in all the text within plain data. */
export function fill<T>(value: T, facts: Facts): T {
  return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
    typeof each === 'string' ? each.replace(/\{\{(\w+)\}\}/g, (blank, name: string) => facts[name] ?? blank) : each,
  )
}
