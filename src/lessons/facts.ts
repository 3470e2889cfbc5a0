import type { Lab } from '../playground/playground.ts'
import { BLANK } from './message.ts'

export type Catalog = Lab['catalog']
export type Facts = ReturnType<typeof factsOf> & Record<string, string>

/** The values for `{{blanks}}`. They come from the catalog, so a lesson can be shown before Postgres has loaded. */
export function factsOf({ monsters }: Catalog) {
  // A name of letters only can be typed on a phone, and put between quotes in SQL.
  const plain = monsters.filter(({ name }) => /^[a-z]+$/i.test(name))
  const [first, second] = [...plain, ...monsters]
  if (!first) throw new Error('The data set has no monsters.')
  const { name: monster, category, habitat, biome, rarity } = first
  const otherMonster = (second ?? first).name
  return { monster, otherMonster, category, habitat, biome, rarity, monsterCount: String(monsters.length) }
}

/** Fills the blanks in a text, or in all the text within plain data. Throws on a blank that has no value. */
export function fillBlanks<T>(value: T, facts: Facts): T {
  function valueOf(blank: string, name: string) {
    if (!Object.hasOwn(facts, name))
      throw new Error(`The blank ${blank} is not one of: ${Object.keys(facts).join(', ')}.`)
    return facts[name]!
  }
  return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
    typeof each === 'string' ? each.replace(BLANK, valueOf) : each,
  )
}
