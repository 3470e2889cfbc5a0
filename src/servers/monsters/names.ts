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

/** The names that contain the text, or else those within a few typos of it. */
function nearest(names: string[], typed: string) {
  const plain = (name: string) => name.toLowerCase().replace(/[ ‐‑–-]/g, '')
  const wanted = plain(typed)
  const containing = names.filter((name) => wanted.length > 2 && plain(name).includes(wanted))
  if (containing.length > 0) return containing
  const typos = (name: string) => distance(plain(name), wanted)
  const fewest = Math.min(...names.map(typos), Math.max(1, Math.floor(wanted.length / 4)))
  return names.filter((name) => typos(name) === fewest)
}

/**
 * Suggests similar names, and stays an error, since an answer about the wrong monster would look correct. If only one
 * name is near, `preview` gives what the call would have said of it, which saves the retry.
 */
export async function noSuchMonster(db: Database, name: string, preview?: (meant: string) => Promise<unknown>) {
  const near = nearest(await allNames(db), name).slice(0, 5)
  let advice = near.length > 0 ? `Did you mean ${near.join(' or ')}?` : 'searchMonsters finds one by its description.'
  if (preview && near.length === 1) advice += ` If so: ${JSON.stringify(await preview(near[0]!))}`
  const search = { tool: 'searchMonsters', arguments: { q: name }, why: 'Search the descriptions' }
  return refuse('not_found', `No monster is called "${name}". ${advice}`, {
    next: near.length > 0 ? near.map((other) => lookUp(other)) : [search],
  })
}
