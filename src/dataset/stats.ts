import { nameKey, withoutBold, type MonsterFile } from './markdown.ts'
import type { Affinity, Flaw, Keyword } from './monster.ts'

const KEYWORD = /^(.+?) ?\( ?(\d{1,4}) ?\)\W*base:? (\d{1,4})\W+improved with (\d{1,4}) improvement points?\.?$/i
const RATED = /^(.+?) ?\( ?(\d{1,4}) ?\)[:.]?$/
const ABILITY = /^(.+?) ?\( ?(\d{1,2}(?:M\d?)?) ?\)[:.]?$/i
const MODIFIED = /^(.+?) ?\( ?([-+‐‑–—−]?) ?(\d{1,4})(?: (?:augment|hindrance))? ?\)\.?$/i
const SEPARATOR_OUTSIDE_BRACKETS = /[,;](?![^(]*\))/

export function parseKeywords(file: MonsterFile): Keyword[] {
  const keywords = file.items('Keywords').map((item): Keyword => {
    const [, name = '', rating, base, points] =
      KEYWORD.exec(withoutBold(item)) ??
      file.fail('Keywords', `write "${item}" like "**Name (20)** – Base 15, improved with 5 Improvement Points".`)
    return { name, rating: Number(rating), baseValue: Number(base), improvementPoints: Number(points), abilities: [] }
  })
  const byName = new Map(keywords.map((keyword) => [nameKey(keyword.name), keyword]))
  if (byName.size < keywords.length) file.fail('Keywords', 'two keywords have the same name. Rename one.')

  let owner: Keyword | undefined
  for (const item of file.items('Abilities')) {
    const text = withoutBold(item)
    // Indentation is easily lost in copying, so a keyword's line is recognised by its name or its bold type.
    const keyword = byName.get(nameKey(RATED.exec(text)?.[1] ?? text))
    if (keyword || text !== item) {
      owner = keyword ?? file.fail('Abilities', `"${text}" is not listed under Keywords.`)
      continue
    }
    const [, name = '', mastery = ''] =
      ABILITY.exec(text) ?? file.fail('Abilities', `write "${text}" like "Name (5M)".`)
    const { abilities } = owner ?? file.fail('Abilities', `put "${text}" under one of the keywords.`)
    abilities.push({ name, mastery: mastery.toUpperCase() })
  }
  return keywords
}

export function parseFlaws(file: MonsterFile): Flaw[] {
  return file.items('Flaws').map((item) => {
    const [, name = '', rating] =
      RATED.exec(withoutBold(item)) ?? file.fail('Flaws', `write "${item}" like "Name (20)".`)
    return { name, rating: Number(rating) }
  })
}

export function parseAffinities(file: MonsterFile, label: 'Strong Against' | 'Weak Against'): Affinity[] {
  const sign = label === 'Strong Against' ? 1 : -1
  const example = `"First, Second (${sign > 0 ? '+5 augment' : '-5 hindrance'})"`
  // Many files list their affinities twice, and only the second list has the modifier.
  const lists = file.values(label).filter((value) => MODIFIED.test(value))
  if (lists.length === 0) file.fail(label, `has no modifier. Write it like ${example}.`)

  return lists.flatMap((list) => {
    const [, targets = '', writtenSign, size] = MODIFIED.exec(list) ?? []
    if (writtenSign && (writtenSign === '+') !== sign > 0)
      file.fail(label, `has the wrong sign. Write it like ${example}.`)
    if (/\(\W*\d/.test(targets)) file.fail(label, `has two modifiers. Give each a line of its own, like ${example}.`)
    return targets
      .split(SEPARATOR_OUTSIDE_BRACKETS)
      .map((target) => ({ target: target.trim(), modifier: sign * Number(size) }))
      .filter(({ target }) => target !== '')
  })
}
