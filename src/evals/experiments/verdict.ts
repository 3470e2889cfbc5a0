import { SIDES, type Measure, type Side } from './result.ts'

export interface Verdict {
  /** `split` when each side wins at least one measure. Measures are not weighted against each other. */
  winner: Side | 'split' | 'tie'
  claim: 'held' | 'partly held' | 'did not hold'
  /** The labels of the measures that each side wins. */
  wins: Record<Side, string[]>
}

export function winnerOf({ better, values: { sql, monsters } }: Measure): Side | undefined {
  if (!better || sql === monsters) return undefined
  return sql < monsters === (better === 'less') ? 'sql' : 'monsters'
}

export function judge(measures: Measure[], favoured: Side): Verdict {
  const wonBy = (side: Side) => measures.filter((each) => winnerOf(each) === side).map(({ label }) => label)
  const wins = { sql: wonBy('sql'), monsters: wonBy('monsters') }
  const [first = 'tie', second] = SIDES.filter((side) => wins[side].length > 0)
  if (second) return { winner: 'split', claim: 'partly held', wins }
  return { winner: first, claim: first === favoured ? 'held' : 'did not hold', wins }
}
