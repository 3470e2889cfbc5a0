import type { Step } from '../../host/agent/transcript.ts'
import type { GoldenAttempt } from '../golden/run-golden.ts'
import { sum } from '../sum.ts'
import { measure, onSide, type Result } from './result.ts'

const isUseful = (step: Step) => step.is === 'call' && step.sent?.request.kind === 'tool' && !step.isError

/** Counts the turns and calls before the turn that made the first useful call. Undefined if no call was useful. */
export function preparationOf({ transcript: { steps } }: GoldenAttempt) {
  const useful = steps.findIndex(isUseful)
  if (useful < 0) return undefined
  const asked = steps.slice(0, useful).findLastIndex(({ is }) => is === 'turn')
  const count = (kind: Step['is']) => steps.slice(0, asked).filter(({ is }) => is === kind).length
  return { turns: count('turn'), calls: count('call') }
}

export function measureEase(all: GoldenAttempt[]): Result {
  const excluded = new Set(all.filter((attempt) => !preparationOf(attempt)).map(({ task }) => task.id))
  const attempts = all.filter(({ task }) => !excluded.has(task.id))
  const mean = (label: string, kind: 'turns' | 'calls') =>
    measure(label, 'less', (side) => {
      const counts = onSide(side, attempts).map((attempt) => preparationOf(attempt)?.[kind] ?? 0)
      return sum(counts) / Math.max(counts.length, 1)
    })
  return {
    measures: [mean('Turns to prepare (mean)', 'turns'), mean('Calls to prepare (mean)', 'calls')],
    breakdown: [],
    evidence: { is: 'attempts', groups: [{ title: 'Tasks in which both servers get a useful call', attempts }] },
  }
}
