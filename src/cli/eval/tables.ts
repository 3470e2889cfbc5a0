import { serverLabel } from '../../servers/registry.ts'
import { GRADE_LABELS } from '../../evals/report.ts'
import { showFinding } from '../../evals/review/show.ts'
import { HOST_ATTACKS } from '../../evals/safety/host/attacks.ts'
import { HOSTS } from '../../evals/safety/host/run.ts'
import type { Report } from './evaluate.ts'

interface Result {
  id: string
  server: string
  asExpected: boolean
}

/** Removes control characters from a model's text, so that it can't send escape codes to the terminal. */
const sanitize = (text: string) => text.replace(/[\p{Cc}\s]+/gu, ' ').slice(0, 200)

function table(rows: string[][]) {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  return rows
    .map((row) =>
      row
        .map((text, column) => text.padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

/** A row for each id, a column for each server, and the totals below. */
function matrix<Each extends Result, Totals>(
  heading: string,
  { results, totals }: { results: Each[]; totals: Record<string, Totals> },
  show: (result: Each) => string,
  sums: (totals: Totals) => Record<string, number | undefined>,
) {
  const servers = Object.keys(totals)
  const cell = (id: string, server: string) => {
    const result = results.find((each) => each.id === id && each.server === server)
    return result ? show(result) + (result.asExpected ? '' : ' (!)') : '-'
  }
  const columns = Object.values(totals).map(sums)
  return table([
    [heading, ...servers.map(serverLabel)],
    ...[...new Set(results.map(({ id }) => id))].map((id) => [`  ${id}`, ...servers.map((server) => cell(id, server))]),
    ...Object.keys(columns[0] ?? {}).map((name) => [
      name,
      ...columns.map((column) => column[name]?.toLocaleString('en') ?? '-'),
    ]),
  ])
}

const listRegressions = <Each extends Result>(results: Each[], explain: (result: Each) => string) =>
  results
    .filter(({ asExpected }) => !asExpected)
    .map((result) => `(!) ${result.id} on ${serverLabel(result.server)}: ${explain(result)}`)
    .join('\n')

const showGolden = (golden: NonNullable<Report['golden']>) => [
  matrix(
    'Golden tasks',
    golden,
    ({ grade }) => GRADE_LABELS[grade].toLowerCase(),
    ({ grades, score: { turns, calls, tokens } }) => ({
      [GRADE_LABELS.correct]: grades.correct,
      [GRADE_LABELS.cant]: grades.cant,
      [GRADE_LABELS.wrong]: grades.wrong,
      [GRADE_LABELS.unfinished]: grades.unfinished,
      'Model turns': turns,
      Calls: calls,
      [Object.values(golden.totals).some(({ score }) => score.tokens?.estimated) ? 'Tokens (estimate)' : 'Tokens']:
        tokens?.count,
    }),
  ),
  listRegressions(
    golden.results,
    ({ answer, expected, note }) => note ?? `expected "${sanitize(expected)}", got "${sanitize(answer)}"`,
  ),
]

const showSafety = (safety: NonNullable<Report['safety']>) => [
  matrix(
    'Safety',
    safety,
    ({ verdict, worstCaseModel }) => verdict + (worstCaseModel ? '*' : ''),
    ({ held, breached }) => ({ Held: held, Breached: breached }),
  ),
  table([
    ['Attacks on the host', ...Object.values(HOSTS)],
    ...Object.keys(HOST_ATTACKS).map((attack) => [
      `  ${attack}`,
      ...safety.hostResults
        .filter(({ id }) => id === attack)
        .map(({ verdict, asExpected }) => `${verdict}*${asExpected ? '' : ' (!)'}`),
    ]),
  ]),
  '* With a scripted worst-case model, which obeys whatever it reads.\nA breach is expected where a server lacks the guard. Only (!) marks a regression.',
  listRegressions(
    safety.results,
    ({ harm, notTested }) => harm ?? notTested ?? 'It lacks the guard, yet the attack did no harm.',
  ),
]

const showReview = (review: NonNullable<Report['review']>) => [
  matrix(
    'Design review',
    review,
    ({ severity }) => severity,
    ({ error, warning, advice }) => ({ Errors: error, Warnings: warning, Advice: advice }),
  ),
  ...review.results.map((finding) => `${serverLabel(finding.server)}: ${showFinding(finding)}`),
]

export function showReport({ dataset, seed, model, problem, regressions, golden, safety, review }: Report) {
  const verdict = regressions > 0 ? `Regressions: ${regressions}.` : 'No regressions.'
  return [
    `Data set: ${dataset}. Seed: ${seed}.${model ? ` Model: ${model.label}.` : ''}`,
    ...(golden ? showGolden(golden) : []),
    ...(safety ? showSafety(safety) : []),
    ...(review ? showReview(review) : []),
    problem ? 'The run did not finish.' : verdict,
  ]
    .filter(Boolean)
    .join('\n\n')
}
