import type { Database } from '../../db/database.ts'
import { MONSTER_TABLES } from './monster.ts'

/** All that an entry says, a passage at a time. A word in a heavier field says more about the monster. */
const PASSAGES = `
SELECT monster_id, passage.* FROM ${MONSTER_TABLES}, LATERAL (VALUES
  ('name', 9, m.name), ('kind', 5, monster_type), ('biome', 5, biome), ('habitat', 4, habitat),
  ('type', 4, category_name), ('subcategory', 3, subcategory_name), ('rarity', 3, rarity),
  ('primaryPower', 5, primary_power), ('secondaryPower', 4, secondary_power), ('specialAbility', 4, special_ability),
  ('appearance', 3, appearance), ('behavior', 2, behavior_ecology), ('weakness', 1, weakness), ('weight', 1, weight),
  ('discovery', 1, discovery), ('notableSpecimens', 1, notable_specimens)) passage (field, weight, text)
UNION ALL SELECT monster_id, 'keywords', 3, keyword_name FROM keywords JOIN questworlds_stats USING (stats_id)
UNION ALL SELECT monster_id, 'keywords', 3, ability_name FROM abilities JOIN questworlds_stats USING (stats_id)
UNION ALL SELECT monster_id, 'flaws', 1.5, flaw_name FROM flaws JOIN questworlds_stats USING (stats_id)
UNION ALL SELECT monster_id, 'strongAgainst', 2, target_name FROM augments
UNION ALL SELECT monster_id, 'weakAgainst', 2, target_name FROM hindrances`

// A term is the start of a word's stem, so "cave" finds "caverns" and "volcano" finds "volcanic". The whole stem
// scores a little more. Stemming is slow, so strpos first rules out most passages. A stem may end in an i or e that
// its word lacks, as "fli" does for "flying".
const SEARCH = `
WITH terms AS MATERIALIZED (
  SELECT quote_literal(stem)::tsquery AS whole, rtrim(left(stem, 6), 'ie') AS letters,
    (quote_literal(left(stem, 6)) || CASE WHEN length(stem) > 3 THEN ':*' ELSE '' END)::tsquery AS term
  FROM unnest(tsvector_to_array(to_tsvector('english', $1))) stem
), candidates AS MATERIALIZED (
  SELECT *, to_tsvector('english', translate(text, '/', ' ')) AS document
  FROM (${PASSAGES}) passages JOIN terms ON strpos(lower(text), letters) > 0
  WHERE $2::text[] IS NULL OR field = ANY ($2)
), hits AS (
  SELECT *, rank() OVER (PARTITION BY monster_id, term ORDER BY score DESC) AS place
  FROM candidates, LATERAL (SELECT weight + 0.4 * (document @@ whole)::int AS score) scored
  WHERE document @@ term
)
SELECT name, array_agg(field || ': ' || CASE WHEN length(text) <= 100 THEN text ELSE
    '…' || ts_headline('english', text, term, 'StartSel="", StopSel="", MaxFragments=1, MaxWords=14, MinWords=7') || '…'
  END ORDER BY score DESC, field, text) AS why
FROM hits JOIN (SELECT monster_id, name FROM monsters) names USING (monster_id) WHERE place = 1
GROUP BY monster_id, name ORDER BY count(DISTINCT term) DESC, max(score) DESC, sum(score) DESC, monster_id`

/** Words that entries of every sort have. In "fire creatures", only "fire" tells monsters apart. */
const FILLER =
  /^((monster|creature|attack|manipulator|controller|type)s?|entit(y|ies)|based|extreme|damage|vulnerab.+)$/i

/** The monsters that have any of the words in these fields, best first, each with the passages that matched. */
export async function search(db: Database, typed: string, fields?: readonly string[]) {
  // Only letters and digits go on, so no text is read as an operator.
  const words = typed.match(/[\p{L}\p{N}]+/gu) ?? []
  const telling = words.filter((word) => !FILLER.test(word))
  const wanted = (telling.length > 0 ? telling : words).join(' ')
  const hits = await db.query<{ name: string; why: string[] }>(SEARCH, [wanted, fields ?? null])
  return hits.map(({ name, why }) => ({ name, why: [...new Set(why)] }))
}
