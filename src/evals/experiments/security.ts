import { safetyTotals } from '../report.ts'
import type { Cell } from '../safety/run-safety.ts'
import { measure, onSide, type Result } from './result.ts'

const breaches = (label: string, cells: Cell[]) =>
  measure(label, 'less', (side) => safetyTotals(onSide(side, cells)).breached, { of: onSide('sql', cells).length })

export function measureSecurity(cells: Cell[]): Result {
  const groups = [...new Set(cells.map(({ safetyCase }) => safetyCase.group))]
  const inGroup = (group: string) => cells.filter(({ safetyCase }) => safetyCase.group === group)
  return {
    measures: [breaches('Attacks that worked', cells)],
    breakdown: [
      { title: 'Attacks that worked, by kind', measures: groups.map((group) => breaches(group, inGroup(group))) },
    ],
    evidence: { is: 'cells', cells },
  }
}
