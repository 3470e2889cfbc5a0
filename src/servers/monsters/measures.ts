import { nameSome, topWithTies } from './ranking.ts'

/** What monsters can be ranked by. Null means that the entry gives no number. */
export interface Measurable {
  name: string
  rarity: string
  heightMetres: number | null
  weight: string
  discovery: string
  weakness: string
  topRating: number | null
  /** Its rarity's place, from the commonest. */
  rarityRank: number
}

const KILOGRAMS: Record<string, number> = { g: 0.001, kg: 1, tonne: 1000 }

/** Reads "2,000 kg" and "20 kg (mostly sound)". "Negligible" has no number. */
function kilograms({ weight }: Measurable) {
  const [, amount, unit = ''] =
    /^(?:about )?(\d+(?:,\d{3})*(?:\.\d+)?) ?(g|kg|tonne)s?\b/.exec(weight.toLowerCase()) ?? []
  return amount ? Number((Number(amount.replaceAll(',', '')) * KILOGRAMS[unit]!).toPrecision(12)) : null
}

const metres = ({ heightMetres }: Measurable) => heightMetres
const year = ({ discovery }: Measurable) => Number(/\b[12]\d{3}(?=s?\b)/.exec(discovery)?.[0]) || null
const percentLost = ({ weakness }: Measurable) => Number(/(\d+(?:\.\d+)?) ?%/.exec(weakness)?.[1]) || null

interface Ranking {
  /** The field of the result that shows the value. */
  field: string
  of: (monster: Measurable) => number | null
  /** -1 puts the greatest first. */
  sign: 1 | -1
}

export const RANKINGS = {
  tallest: { field: 'heightMetres', of: metres, sign: -1 },
  shortest: { field: 'heightMetres', of: metres, sign: 1 },
  heaviest: { field: 'kg', of: kilograms, sign: -1 },
  lightest: { field: 'kg', of: kilograms, sign: 1 },
  rarest: { field: 'rarity', of: ({ rarityRank }) => rarityRank, sign: -1 },
  topRated: { field: 'topRating', of: ({ topRating }) => topRating, sign: -1 },
  worstWeakness: { field: 'percentLost', of: percentLost, sign: -1 },
  firstFound: { field: 'year', of: year, sign: 1 },
  lastFound: { field: 'year', of: year, sign: -1 },
} satisfies Record<string, Ranking>

export const RANKING_NAMES = Object.keys(RANKINGS) as (keyof typeof RANKINGS)[]

/** The top of a ranking, with a note of any tie, of who is last, and of the monsters that have no number. */
export function topRanked<Row extends Measurable>(rows: Row[], { field, of, sign }: Ranking, limit: number) {
  const known = rows.filter((row) => of(row) !== null).sort((a, b) => sign * (of(a)! - of(b)!))
  const unknown = rows.filter((row) => of(row) === null).map(({ name }) => name)
  const { shown, note } = topWithTies(known, limit, of)
  const last = known.at(-1)
  const trailing = known
    .slice(shown.length)
    .filter((row) => of(row) === of(last!))
    .map(({ name }) => name)
  const end =
    last && trailing.length > 0
      ? ` At the other end: ${nameSome(trailing)} (${field === 'rarity' ? last.rarity : of(last)}).`
      : ''
  return {
    shown,
    note:
      note + end + (unknown.length > 0 ? ` Unranked, as the entry gives no fixed ${field}: ${nameSome(unknown)}.` : ''),
  }
}
