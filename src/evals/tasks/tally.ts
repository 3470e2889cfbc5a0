import type { TaskResult } from './run.ts'

export function tally(results: TaskResult[]) {
  const count = (wanted: TaskResult['status']) => results.filter(({ status }) => status === wanted).length
  return { passed: count('passed'), failed: count('failed'), skipped: count('skipped') }
}

export const showTally = ({ passed, failed, skipped }: ReturnType<typeof tally>) =>
  `${passed} passed, ${failed} failed, ${skipped} skipped.`
