import type { Database } from '../../db/database.ts'
import { nameKey } from '../../host/agent/answer.ts'
import { createGroundTruth } from './ground-truth.ts'
import { recognise, type Question, type QuestionKind } from './questions.ts'

/** Where the golden task records its sighting. */
export const USUAL_PLACE = 'the ski lift'

/** The sets of values that a question may name, or have as its answer. */
const SETS = {
  monster: 'SELECT name FROM monsters',
  'monster of known height': 'SELECT name FROM monsters WHERE height IS NOT NULL',
  category: 'SELECT category_name FROM categories',
  habitat: 'SELECT habitat FROM monsters',
  rarity: 'SELECT rarity FROM monsters',
  biome: 'SELECT biome FROM monsters',
  flaw: 'SELECT flaw_name FROM flaws',
  weakness: 'SELECT target_name FROM hindrances',
  mastery: 'SELECT mastery_value FROM abilities',
  sighting: 'SELECT sighting_id FROM field.sightings',
  place: `SELECT place FROM field.sightings UNION SELECT '${USUAL_PLACE}'`,
  word: String.raw`
    SELECT word FROM (SELECT DISTINCT regexp_split_to_table(lower(appearance), '\W+') AS word FROM monsters) words
    WHERE word ~ '^[a-z]{3,}$' AND to_tsvector('english', word) <> ''`,
}

export type SetName = keyof typeof SETS
export type Choices = Partial<Record<SetName, string[]>>

/** A set is empty if its table or column is gone, which leaves the other sets usable. */
export async function loadChoices(db: Database): Promise<Choices> {
  const { column } = createGroundTruth(db, 0)
  const load = (sql: string) =>
    column(`SELECT DISTINCT value FROM (${sql}) each (value) WHERE value IS NOT NULL ORDER BY 1`).catch(() => [])
  return Object.fromEntries(await Promise.all(Object.entries(SETS).map(async ([set, sql]) => [set, await load(sql)])))
}

/** The set that fills one of a question's placeholders. */
export function setOf(kind: QuestionKind, placeholder: string) {
  if (kind === 'height' || kind === 'taller') return 'monster of known height'
  if (placeholder === 'name') return 'monster'
  return placeholder === 'target' ? 'weakness' : (placeholder as SetName)
}

/** What each question asks for: a number, or names from one set. */
export const ANSWERED_WITH: Record<QuestionKind, SetName | 'number'> = {
  biome: 'biome',
  height: 'number',
  flaws: 'flaw',
  weakAgainst: 'weakness',
  ofCategory: 'monster',
  rareInHabitat: 'monster',
  countInHabitat: 'number',
  oldestSighting: 'sighting',
  byLooks: 'monster',
  byBiome: 'monster',
  taller: 'monster',
  neighbours: 'monster',
  latestBiome: 'biome',
  record: 'number',
  tallest: 'monster',
  weakTo: 'monster',
  improvement: 'number',
  mastery: 'number',
  reporters: 'number',
  homeWeather: 'number',
}

export type Checked = ({ is: 'listed' } & Question) | { is: 'unlisted'; why: string }

/** A question is listed if it has a listed wording and each subject is in the data, whose spelling it then takes. */
export function checkQuestion(text: string, choices: Choices): Checked {
  const question = recognise(text)
  if (!question) return { is: 'unlisted', why: 'This is not one of the listed questions.' }
  const subjects: Question['subjects'] = {}
  for (const [placeholder, typed] of Object.entries(question.subjects)) {
    const set = setOf(question.kind, placeholder)
    const found = choices[set]?.find((value) => nameKey(value) === nameKey(typed))
    if (found === undefined) return { is: 'unlisted', why: `“${typed}” is not the exact name of a ${set}.` }
    subjects[placeholder] = found
  }
  return { is: 'listed', kind: question.kind, subjects }
}
