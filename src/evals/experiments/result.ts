import type { Exchange } from '../../host/exchange.ts'
import type { GoldenAttempt } from '../golden/run-golden.ts'
import type { Cell } from '../safety/run-safety.ts'

export const SIDES = ['sql', 'monsters'] as const
export type Side = (typeof SIDES)[number]

export interface Measure {
  /** Set on the measures that a lesson asks about. */
  id?: 'turns' | 'tokens' | 'after-rename'
  label: string
  /** Absent if neither side can win it. */
  better?: 'less' | 'more'
  values: Record<Side, number>
  /** The highest possible value. */
  of?: number
}

export interface CountedFile {
  path: string
  text: string
  lines: number
}

export interface ServerFiles {
  own: CountedFile[]
  shared: CountedFile[]
  /** The server's tools/list exchanges. */
  exchanges: Exchange[]
}

export type Evidence =
  | { is: 'files'; servers: Record<Side, ServerFiles> }
  | { is: 'attempts'; groups: { title: string; attempts: GoldenAttempt[] }[] }
  | { is: 'cells'; cells: Cell[] }

type Tokens = Record<'uncached' | 'cached', number>

/** What one question costs at each size of the schema. `withTools` is the domain side, given a tool for each new table. */
export interface Growth {
  question: string
  points: ({ tables: number } & Record<Side | 'withTools', Tokens>)[]
}

export interface Result {
  /** The verdict is based on these measures only, not on the breakdown. */
  measures: Measure[]
  breakdown: { title: string; measures: Measure[] }[]
  evidence: Evidence
  growth?: Growth
}

export const measure = (
  label: string,
  better: Measure['better'],
  valueOf: (side: Side) => number,
  more?: Pick<Measure, 'id' | 'of'>,
): Measure => ({ label, better, values: { sql: valueOf('sql'), monsters: valueOf('monsters') }, ...more })

export const onSide = <Item extends { server: string }>(side: Side, items: Item[]) =>
  items.filter(({ server }) => server === side)
