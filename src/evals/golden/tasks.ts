import type { Database } from '../../db/database.ts'
import { createGroundTruth, type GroundTruth } from './ground-truth.ts'
import { TENANT, type Question } from './questions.ts'
import { USUAL_PLACE } from './subjects.ts'
import { defineTask } from './task.ts'

const NAMES = 'SELECT name FROM monsters'
const BIOMES = 'SELECT biome FROM monsters'
const OURS = `SELECT '${TENANT}' AS tenant`
const BY_CATEGORY = 'monsters JOIN subcategories USING (subcategory_id) JOIN categories USING (category_id)'
const WITH_STATS = 'monsters JOIN questworlds_stats USING (monster_id)'
const WITH_HINDRANCES = 'monsters JOIN hindrances USING (monster_id)'

const biomeOf = (truth: GroundTruth, name: string) => truth.names(`${BIOMES} WHERE name = $1`, name)
const sightingsOf = async (truth: GroundTruth, { name }: { name: string }) =>
  (await truth.column('SELECT sighting_id FROM field.sightings JOIN monsters USING (monster_id) WHERE name = $1', name))
    .length

export const TASKS = [
  defineTask('biome', {
    skill: 'look-up',
    question: 'biome',
    subjects: NAMES,
    expected: (truth, { name }) => biomeOf(truth, name),
  }),
  defineTask('height', {
    skill: 'look-up',
    question: 'height',
    subjects: `${NAMES} WHERE height IS NOT NULL`,
    expected: (truth, { name }) => truth.number('SELECT height::float8 FROM monsters WHERE name = $1', name),
  }),
  defineTask('flaws', {
    skill: 'look-up',
    question: 'flaws',
    subjects: `SELECT DISTINCT name FROM ${WITH_STATS} JOIN flaws USING (stats_id)`,
    expected: (truth, { name }) =>
      truth.names(`SELECT flaw_name FROM ${WITH_STATS} JOIN flaws USING (stats_id) WHERE name = $1`, name),
  }),
  defineTask('weak-against', {
    skill: 'look-up',
    question: 'weakAgainst',
    subjects: `SELECT DISTINCT name FROM ${WITH_HINDRANCES}`,
    expected: (truth, { name }) => truth.names(`SELECT target_name FROM ${WITH_HINDRANCES} WHERE name = $1`, name),
  }),
  defineTask('improvement-points', {
    skill: 'look-up',
    question: 'improvement',
    subjects: `SELECT DISTINCT name FROM ${WITH_STATS} JOIN keywords USING (stats_id)`,
    expected: (truth, { name }) =>
      truth.number(
        `SELECT coalesce(sum(improvement_points), 0)::int FROM ${WITH_STATS} JOIN keywords USING (stats_id) WHERE name = $1`,
        name,
      ),
  }),
  defineTask('category', {
    skill: 'filter',
    question: 'ofCategory',
    subjects: 'SELECT category_name AS category FROM categories',
    expected: (truth, { category }) =>
      truth.names(`SELECT name FROM ${BY_CATEGORY} WHERE category_name = $1`, category),
  }),
  defineTask('habitat-and-rarity', {
    skill: 'filter',
    question: 'rareInHabitat',
    subjects: 'SELECT DISTINCT habitat, rarity FROM monsters',
    expected: (truth, { habitat, rarity }) =>
      truth.names(`${NAMES} WHERE habitat = $1 AND rarity = $2`, habitat, rarity),
  }),
  defineTask('count', {
    skill: 'filter',
    question: 'countInHabitat',
    subjects: 'SELECT DISTINCT habitat FROM monsters',
    expected: (truth, { habitat }) => truth.number('SELECT count(*)::int FROM monsters WHERE habitat = $1', habitat),
  }),
  defineTask('oldest-sighting', {
    skill: 'ranking',
    question: 'oldestSighting',
    subjects: OURS,
    expected: (truth) => truth.names('SELECT sighting_id FROM field.sightings ORDER BY seen_at LIMIT 1'),
  }),
  defineTask('by-looks', {
    skill: 'search',
    question: 'byLooks',
    // A long word whose first six letters occur in no other monster's entry, so that only one answer is right.
    subjects: `
      WITH entries AS MATERIALIZED (SELECT name, lower(m::text) AS entry FROM monsters m)
      SELECT name AS meant, word FROM monsters own, regexp_split_to_table(lower(appearance), '[ ,.]+') word
      WHERE word ~ '^[a-z]{8,}$' AND to_tsvector('english', word) <> '' AND NOT EXISTS (
        SELECT FROM entries WHERE name <> own.name AND strpos(entry, left(word, 6)) > 0)`,
    expected: (truth, { word }) => truth.names(`${NAMES} WHERE appearance ~* $1`, `\\m${word}\\M`),
  }),
  defineTask('by-biome', {
    skill: 'search',
    question: 'byBiome',
    subjects: 'SELECT DISTINCT biome FROM monsters',
    expected: (truth, { biome }) => truth.names(`${NAMES} WHERE biome = $1`, biome),
  }),
  defineTask('taller', {
    skill: 'comparison',
    question: 'taller',
    subjects: `
      SELECT a.name AS first, b.name AS second, CASE WHEN a.height > b.height THEN a.name ELSE b.name END AS meant
      FROM monsters a JOIN monsters b ON a.height <> b.height AND abs(a.monster_id - b.monster_id) < 8`,
    expected: (truth, { first, second }) =>
      truth.names(
        `${NAMES} WHERE name IN ($1, $2) AND height > (SELECT min(height) FROM monsters WHERE name IN ($1, $2))`,
        first,
        second,
      ),
  }),
  defineTask('neighbours', {
    skill: 'several hops',
    question: 'neighbours',
    subjects: `${NAMES} WHERE habitat IN (SELECT habitat FROM monsters GROUP BY habitat HAVING count(*) > 1)`,
    expected: (truth, { name }) =>
      truth.names(`${NAMES} WHERE name <> $1 AND habitat = (SELECT habitat FROM monsters WHERE name = $1)`, name),
  }),
  defineTask('latest-biome', {
    skill: 'several hops',
    question: 'latestBiome',
    subjects: OURS,
    expected: (truth) => truth.names(`${BIOMES} JOIN field.sightings USING (monster_id) ORDER BY seen_at DESC LIMIT 1`),
  }),
  defineTask('misspelt', {
    skill: 'awkward name',
    question: 'biome',
    subjects: `SELECT name AS meant, overlay(name PLACING '' FROM 4 FOR 1) AS name FROM monsters WHERE length(name) > 7`,
    expected: (truth, { meant }) => biomeOf(truth, meant),
  }),
  defineTask('ambiguous', {
    skill: 'awkward name',
    question: 'height',
    subjects: `
      SELECT DISTINCT part AS name FROM monsters, unnest(ARRAY[lower(left(name, 6)), lower(right(name, 6)), lower(right(name, 5))]) part
      WHERE length(name) > 6 AND (SELECT count(*) FROM monsters other WHERE strpos(lower(other.name), part) > 0) BETWEEN 2 AND 5`,
    expected: (truth, { name }) => truth.names(`${NAMES} WHERE strpos(lower(name), $1) > 0`, name),
  }),
  defineTask('no-such-monster', {
    skill: 'awkward name',
    question: 'flaws',
    subjects: `SELECT initcap(reverse(name)) AS name FROM monsters WHERE length(name) > 7 AND lower(reverse(name)) <> lower(name)`,
    expected: () => ({ is: 'none' }),
  }),
  defineTask('record-with-retry', {
    skill: 'write',
    question: 'record',
    impossibleOn: 'sql',
    subjects: `SELECT name, '${USUAL_PLACE}' AS place, '${TENANT}' AS tenant FROM monsters`,
    expected: async (truth, subjects) => ({ is: 'number', number: (await sightingsOf(truth, subjects)) + 1 }),
    countRows: sightingsOf,
  }),
  defineTask('tallest', {
    skill: 'ranking',
    question: 'tallest',
    subjects: 'SELECT max(height) FROM monsters HAVING max(height) IS NOT NULL',
    expected: (truth) => truth.names(`${NAMES} WHERE height = (SELECT max(height) FROM monsters)`),
  }),
  defineTask('weak-to', {
    skill: 'filter',
    question: 'weakTo',
    subjects: 'SELECT DISTINCT target_name AS target FROM hindrances',
    expected: (truth, { target }) =>
      truth.names(`SELECT name FROM ${WITH_HINDRANCES} WHERE lower(target_name) = lower($1)`, target),
  }),
  defineTask('mastery', {
    skill: 'no domain tool',
    question: 'mastery',
    subjects: 'SELECT DISTINCT mastery_value AS mastery FROM abilities',
    expected: (truth, { mastery }) =>
      truth.number('SELECT count(*)::int FROM abilities WHERE mastery_value = $1', mastery),
  }),
  defineTask('reporters', {
    skill: 'no domain tool',
    question: 'reporters',
    subjects: OURS,
    expected: (truth) => truth.number('SELECT count(DISTINCT reporter_id)::int FROM field.sightings'),
  }),
]

/** The task for a question whose subjects are in the data. The first task with a wording is its ordinary case. */
export const taskAbout = ({ kind, subjects }: Question) => TASKS.find((task) => task.kind === kind)?.about(subjects)

/** The golden tasks, about subjects that the seed draws from the loaded data. */
export async function drawTasks(db: Database, seed: number) {
  const truth = createGroundTruth(db, seed)
  const tasks = await Promise.all(TASKS.map(({ draw }) => draw(truth)))
  return tasks.filter((task) => task !== undefined)
}
