import { z } from 'zod'
import type { Bestiary } from './bestiary.ts'
import { text } from './inputs.ts'

/** A condition on MONSTER_TABLES. It takes the three `params`, below. */
export const IS_AMONG = `(cardinality($1::text[]) = 0 OR c.category_name = ANY ($1))
  AND (cardinality($2::text[]) = 0 OR m.habitat = ANY ($2))
  AND (cardinality($3::text[]) = 0 OR m.rarity = ANY ($3))`

export const itemsIn = (list = '') => list.split(',').flatMap((item) => item.trim() || [])

/** One short argument in place of three enums, which other tools already spell out. Its error lists every value. */
export function amongFilter({ types, habitats, rarities }: Bestiary) {
  const all = [types, habitats, rarities]
  const isKnown = (typed: string) => all.some(({ codes, codeOf }) => codes.includes(codeOf(typed)))
  const list = text(200).refine(
    (typed) => itemsIn(typed).length > 0 && itemsIn(typed).every(isKnown),
    `must be some of ${all.flatMap(({ codes }) => codes).join(', ')}, with commas between`,
  )
  return {
    input: z
      .preprocess((typed) => (Array.isArray(typed) ? typed.join() : typed), list)
      .optional()
      .describe('Types, habitats or rarities, comma-separated'),
    /** Values of one kind are alternatives, and each kind that is named must match. */
    params: (typed?: string) =>
      all.map(({ codes, codeOf, labelOf }) =>
        itemsIn(typed)
          .map(codeOf)
          .filter((code) => codes.includes(code))
          .map(labelOf),
      ),
  }
}
