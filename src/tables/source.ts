import type { DumpedTable } from '../db/run-dump.ts'

/** One table of a file, before it has types. Its rows are parsed anew each time, which saves holding them all. */
export interface Source {
  file: string
  name: string
  headers: string[]
  /** What was left out, in sentences. */
  notes: string[]
  /** Whether a number such as 1.234 can be taken to have a decimal point. */
  likelyPoint: boolean
  /** What a dump says of the table. */
  declared?: Omit<DumpedTable, 'rows'>
  /** `place()` says where the current row is, such as "line 12". */
  eachRow(visit: (cells: (string | null)[], place: () => string) => void): void
}
