import type { GoldenAttempt } from '../golden/run-golden.ts'
import { goldenTotals } from '../report.ts'
import type { CountTokens } from '../score.ts'
import { measure, onSide, type Result, type Side } from './result.ts'

export const hasDomainTool = ({ task }: Pick<GoldenAttempt, 'task'>) => task.skill !== 'no domain tool'

export const correctAnswers = (label: string, attempts: GoldenAttempt[]) =>
  measure(label, 'more', (side) => goldenTotals(onSide(side, attempts)).grades.correct, {
    of: onSide('sql', attempts).length,
  })

function workDone(attempts: GoldenAttempt[], count: CountTokens) {
  const total = (side: Side) => goldenTotals(onSide(side, attempts), count).score
  const totals = { sql: total('sql'), monsters: total('monsters') }
  return [
    correctAnswers('Correct', attempts),
    measure('Model turns', 'less', (side) => totals[side].turns, { id: 'turns' }),
    measure('Calls', 'less', (side) => totals[side].calls),
    measure('Tokens (est.)', 'less', (side) => totals[side].tokens?.count ?? 0, { id: 'tokens' }),
    measure('With caching (est.)', 'less', (side) => totals[side].cachedTokens ?? 0),
  ]
}

export function measureEfficiency(attempts: GoldenAttempt[], count: CountTokens): Result {
  const groups = [
    { title: 'Tasks that have a domain tool', attempts: attempts.filter(hasDomainTool) },
    { title: 'Tasks that have none', attempts: attempts.filter((attempt) => !hasDomainTool(attempt)) },
  ]
  return {
    measures: workDone(attempts, count),
    breakdown: groups.map(({ title, attempts }) => ({ title, measures: workDone(attempts, count) })),
    evidence: { is: 'attempts', groups },
  }
}
