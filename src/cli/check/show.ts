// A report quotes the server, so nothing in it may reach a terminal as an escape sequence or a change of direction.
import { printable } from '../../evals/review/invisible.ts'
import { showReview } from '../../evals/review/show.ts'
import { showTally } from '../../evals/tasks/tally.ts'
import type { Report } from './check.ts'

const line = (text: string) => printable(text, 1000)

function showTasks({ counts, results }: NonNullable<Report['tasks']>) {
  const lines = results.flatMap(({ name, status, reasons }) => [
    `${(status === 'failed' ? 'FAILED' : status).padEnd(9)}${line(name)}`,
    ...reasons.map((reason) => ' '.repeat(11) + line(reason)),
  ])
  const said = (pattern: RegExp) =>
    results.some(({ status, reasons }) => status !== 'passed' && reasons.some((reason) => pattern.test(reason)))
  return [
    ...lines,
    '',
    `Tasks: ${showTally(counts)}`,
    ...(said(/writes were not allowed\.$/) ? ['--allow-writes lets tasks write.'] : []),
    ...(said(/^A question needs a model/) ? ['--provider and --model give questions a model.'] : []),
  ].join('\n')
}

export const showReport = ({ review, tasks }: Report) =>
  [review && showReview(review), tasks && showTasks(tasks)].filter(Boolean).join('\n\n')

export function showProblem({ problem, stderr }: Report) {
  if (!problem) return undefined
  const log = stderr ? ['The end of its stderr:', ...stderr.map((text) => `  ${line(text)}`)] : []
  return [`mcp-playground: ${line(problem)}`, ...log].join('\n')
}

/** JSON escapes only the first 32 control characters by itself. */
export const showJson = (report: Report) =>
  JSON.stringify(report, null, 2).replace(/(?!\n)[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029]/gu, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  )
