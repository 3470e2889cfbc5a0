import type { Database } from '../../db/database.ts'
import { MONSTER_TABLES } from './monster.ts'

/** All that an entry says, a passage at a time. A word in a heavier field says more about the monster. */
const PASSAGES = `
SELECT monster_id, passage.*, NULL AS figure FROM ${MONSTER_TABLES}, LATERAL (VALUES
  ('name', 9, m.name), ('kind', 5, monster_type), ('biome', 5, biome), ('habitat', 4, habitat),
  ('type', 4, category_name), ('subcategory', 3, subcategory_name), ('rarity', 3, rarity),
  ('primaryPower', 5, primary_power), ('secondaryPower', 4, secondary_power), ('specialAbility', 4, special_ability),
  ('appearance', 3, appearance), ('behavior', 2, behavior_ecology), ('weakness', 1, weakness), ('weight', 1, weight),
  ('discovery', 1, discovery), ('notableSpecimens', 1, notable_specimens)) passage (field, weight, text)
UNION ALL SELECT monster_id, 'keywords', 3, keyword_name, rating::text FROM keywords JOIN questworlds_stats USING (stats_id)
UNION ALL SELECT monster_id, 'keywords', 3, ability_name, mastery_value FROM abilities JOIN questworlds_stats USING (stats_id)
UNION ALL SELECT monster_id, 'flaws', 1.5, flaw_name, rating::text FROM flaws JOIN questworlds_stats USING (stats_id)
UNION ALL SELECT monster_id, 'strongAgainst', 2, target_name, modifier::text FROM augments
UNION ALL SELECT monster_id, 'weakAgainst', 2, target_name, modifier::text FROM hindrances`

// The parameters stand in subqueries, which lets Postgres keep one plan for every search.
// A word matches by the start of its stem, so "cave" finds "caverns" and "volcano" finds "volcanic". A phrase matches
// only whole. Stemming is slow, so strpos first rules out most passages. A stem may end in an i or e that its word
// lacks, as "fli" does for "flying". Looks and behaviour run over many subjects, so they are quoted by the sentence.
const SEARCH = String.raw`
WITH terms AS MATERIALIZED (
  SELECT quote_literal(stem)::tsquery AS whole, rtrim(start, 'ie') AS letters,
    (quote_literal(start) || CASE WHEN length(stem) > 3 THEN ':*' ELSE '' END)::tsquery AS term
  FROM unnest(tsvector_to_array(to_tsvector('english', (SELECT $1::text)))) stem, left(stem, greatest(6, length(stem) - 1)) start
  WHERE to_tsvector('english', stem) <> ''
  UNION SELECT term, rtrim(left((tsvector_to_array(to_tsvector('english', phrase)))[1], 6), 'ie'), term
  FROM unnest((SELECT $2::text[])) phrase, phraseto_tsquery('english', phrase) term
), passages AS MATERIALIZED (
  SELECT *, lower(text) AS lowered FROM (${PASSAGES}) entries
  WHERE (SELECT $3::text[]) IS NULL OR field = ANY ((SELECT $3::text[])::text[])
), candidates AS MATERIALIZED (
  SELECT monster_id, field, weight, figure, quote, whole, term,
    to_tsvector('english', translate(quote, '/-', '  ')) AS document
  FROM passages JOIN terms ON strpos(lowered, letters) > 0,
    regexp_split_to_table(text, CASE WHEN field IN ('appearance', 'behavior') THEN '(?<=[a-z]{2}\.) ' ELSE '\n' END) quote
  WHERE strpos(lower(quote), letters) > 0
), hits AS (
  SELECT *, rank() OVER (PARTITION BY monster_id, term ORDER BY exact DESC, weight DESC) AS place,
    count(*) OVER (PARTITION BY term) AS frequency
  FROM candidates, LATERAL (SELECT document @@ whole AS exact) matched
  WHERE document @@ term
)
SELECT name, rarity,
  array_agg(field || ': ' || quote || coalesce(' (' || figure || ')', '') ORDER BY place, weight DESC, field, quote) AS why
FROM hits JOIN (SELECT monster_id, name, rarity FROM monsters) names USING (monster_id)
GROUP BY monster_id, name, rarity
ORDER BY count(DISTINCT term) DESC, bool_or(exact) DESC, max(weight) DESC, min(frequency), sum(weight) DESC, monster_id`

/** Words that entries of every sort have. In "fire creatures", only "fire" tells monsters apart. */
const FILLER =
  /^((monster|creature|attack|manipulator|controller|type)s?|entit(y|ies)|based|dr|prof(essor)?|extreme|damage|vulnerab.+)$/i

const QUOTED = /["“”][^"“”]+["“”]/g

/** Only letters and digits go on, so no text is read as an operator. */
const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? []

/** The monsters that have any word or "quoted phrase" in these fields, best first, each with the passages that matched. */
export async function search(db: Database, typed: string, fields?: readonly string[]) {
  const quoted = typed.match(QUOTED) ?? []
  const words = wordsIn(typed.replace(QUOTED, ' '))
  const telling = words.filter((word) => !FILLER.test(word))
  const wanted = (telling.length > 0 ? telling : words).join(' ')
  // The loose words also count as a phrase, which puts those who have them side by side first.
  const phrases = [...quoted, ...(telling.length > 1 ? [wanted] : [])].map((phrase) => wordsIn(phrase).join(' '))
  const hits = await db.query<{ name: string; rarity: string; why: string[] }>(SEARCH, [
    wanted,
    phrases,
    fields ?? null,
  ])
  return hits.map((hit) => ({ ...hit, why: [...new Set(hit.why)] }))
}
