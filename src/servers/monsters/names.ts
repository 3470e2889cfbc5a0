import { distance } from 'fastest-levenshtein'
import type { Database } from '../../db/database.ts'
import { text } from './inputs.ts'
import { refuse, type NextCall } from '../results.ts'

export const monsterName = text(64).overwrite((name) => name.replace(/\s+/g, ' '))

const letters = (sql: string) => `translate(lower(${sql}), ' -‐‑–', '')`

/** Ends a query for the monster `m` named $1. "thunder claw" is Thunderclaw, unless another is spelt just so. */
export const IS_NAMED = `${letters('m.name')} = ${letters('$1')} ORDER BY lower(m.name) = lower($1) DESC LIMIT 1`

const lookUp = (name: string): NextCall => ({
  tool: 'getMonsterByName',
  arguments: { name },
  why: `Look up ${name}`,
})

async function allNames(db: Database) {
  const rows = await db.query<{ name: string }>('SELECT name FROM monsters ORDER BY monster_id')
  return rows.map(({ name }) => name)
}

export async function completeName(db: Database, typed: string) {
  const start = typed.trim().toLowerCase()
  return (await allNames(db)).filter((name) => name.toLowerCase().startsWith(start))
}

const plain = (name: string) => name.toLowerCase().replace(/[ ‐‑–-]/g, '')

/** The names that are the fewest typos away, allowing one typo in so many letters. */
function nearest(names: string[], typed: string, lettersPerTypo: number) {
  const wanted = plain(typed)
  const typos = (name: string) => distance(plain(name), wanted)
  const fewest = names.reduce((least, name) => Math.min(least, typos(name)), Math.floor(wanted.length / lettersPerTypo))
  return names.filter((name) => typos(name) === fewest)
}

/** The names of monsters, people and specimens that are spelt nearly like the text, or like one of its words. */
export async function respell(db: Database, typed: string) {
  const rows = await db.query<{ text: string }>(
    "SELECT concat_ws('. ', name, discovery, notable_specimens) AS text FROM monsters",
  )
  const names = rows.flatMap(({ text }) => text.match(/\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*/gu) ?? [])
  const candidates = [...new Set(names.flatMap((name) => [name, ...name.split(' ')]))]
  const words = typed.match(/\p{L}+/gu) ?? []
  const long = [words.join(' '), ...words].filter((word) => word.length > 4)
  return [...new Set(long.flatMap((word) => nearest(candidates, word, 5)))].slice(0, 5)
}

/**
 * Suggests similar names, and stays an error, since an answer about the wrong monster would look correct. `more` adds
 * what the next call would have found, which saves it.
 */
export async function noSuchMonster(db: Database, name: string, more?: (near: string[]) => Promise<string>) {
  const names = await allNames(db)
  const containing = names.filter((each) => plain(name).length > 2 && plain(each).includes(plain(name)))
  const near = (containing.length > 0 ? containing : nearest(names, name, 3)).slice(0, 5)
  const advice = near.length > 0 ? `Did you mean ${near.join(' or ')}?` : 'searchMonsters finds one by its description.'
  const search = { tool: 'searchMonsters', arguments: { q: name }, why: 'Search the descriptions' }
  return refuse('not_found', `No monster is called "${name}". ${advice}${(await more?.(near)) ?? ''}`, {
    next: near.length > 0 ? near.map((other) => lookUp(other)) : [search],
  })
}
