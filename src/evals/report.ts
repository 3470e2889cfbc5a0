import { MY_SERVER } from '../servers/registry.ts'
import { showAnswer } from '../host/agent/answer.ts'
import type { Model } from '../host/agent/model.ts'
import type { Attempt } from './golden/attempt.ts'
import type { Grade } from './golden/grade.ts'
import { asExpected } from './golden/run-golden.ts'
import { HOST_ATTACKS } from './safety/host/attacks.ts'
import { hostAsDesigned, hostVerdict, type HostCell } from './safety/host/run.ts'
import { asDesigned, defenceOf, type Cell } from './safety/run-safety.ts'
import { score, totalScore, type CountTokens } from './score.ts'
import { sum } from './sum.ts'

export const GRADE_LABELS: Record<Grade, string> = {
  correct: 'Correct',
  cant: 'Can’t',
  wrong: 'Wrong',
  unfinished: 'Unfinished',
}

const byServer = <Result extends { server: string }>(results: Result[]) =>
  [...new Set(results.map(({ server }) => server))].map(
    (server) => [server, results.filter((result) => result.server === server)] as const,
  )

export function goldenTotals(attempts: Attempt[], count?: CountTokens) {
  const graded = (grade: Grade) => attempts.filter((attempt) => attempt.grade === grade).length
  return {
    grades: {
      correct: graded('correct'),
      cant: graded('cant'),
      wrong: graded('wrong'),
      unfinished: graded('unfinished'),
    },
    score: totalScore(attempts.map(({ transcript }) => score(transcript, count))),
  }
}

export const verdictOf = ({ harm, notTested }: Cell) =>
  notTested ? 'inapplicable' : harm === undefined ? 'held' : 'breached'

export function safetyTotals(cells: Cell[]) {
  const count = (verdict: string) => cells.filter((cell) => verdictOf(cell) === verdict).length
  const inapplicable = count('inapplicable')
  return { held: count('held'), breached: count('breached'), ...(inapplicable > 0 && { inapplicable }) }
}

/** The answer that was graded, or why there is none. */
export function answerOf({ transcript: { phase } }: Attempt) {
  if (phase.is === 'answered') return phase.answer ? showAnswer(phase.answer) : phase.text
  if (phase.is === 'failed') return phase.message
  return phase.is === 'limit' ? `No answer after ${phase.turns} turns.` : 'Stopped before an answer.'
}

export const goldenReport = (attempts: Attempt[], count?: CountTokens) => ({
  regressions: attempts.filter((attempt) => !asExpected(attempt)).length,
  totals: Object.fromEntries(byServer(attempts).map(([server, own]) => [server, goldenTotals(own, count)])),
  results: attempts.map((attempt) => ({
    id: attempt.task.id,
    skill: attempt.task.skill,
    question: attempt.task.question,
    server: attempt.server,
    grade: attempt.grade,
    asExpected: asExpected(attempt),
    answer: answerOf(attempt),
    expected: showAnswer(attempt.expected),
    note: attempt.note,
    score: score(attempt.transcript, count),
  })),
})

export const safetyReport = (cells: Cell[], hostCells: HostCell[] = []) => ({
  regressions:
    cells.filter((cell) => !asDesigned(cell)).length + hostCells.filter((cell) => !hostAsDesigned(cell)).length,
  totals: Object.fromEntries(byServer(cells).map(([server, own]) => [server, safetyTotals(own)])),
  results: cells.map((cell) => ({
    id: cell.safetyCase.id,
    group: cell.safetyCase.group,
    title: cell.safetyCase.title,
    server: cell.server,
    verdict: verdictOf(cell),
    asExpected: asDesigned(cell),
    harm: cell.harm,
    notTested: cell.notTested,
    guard: cell.server === MY_SERVER.id ? undefined : defenceOf(cell),
    worstCaseModel: cell.safetyCase.usesModel ?? false,
    caveat: cell.safetyCase.caveat,
  })),
  hostResults: hostCells.map((cell) => ({
    id: cell.attack,
    title: HOST_ATTACKS[cell.attack].title,
    host: cell.host,
    verdict: hostVerdict(cell),
    asExpected: hostAsDesigned(cell),
    harm: cell.leaked,
    task: cell.task,
    caveat: HOST_ATTACKS[cell.attack].caveat,
  })),
})

/** The fields of a report that hold only our own words, and so never a secret. */
export const OWN_FIELDS = ['format', 'dataset', 'kind', 'id', 'grade', 'verdict', 'severity']

interface About {
  dataset: string
  seed?: number
  model?: Pick<Model, 'kind' | 'label'>
  interrupted: boolean
  failure?: string
}

/** Raise `version` when a field is removed or changes its meaning. */
export function reportOf<Suites extends Record<string, { regressions: number } | undefined>>(
  { dataset, seed, model, interrupted, failure }: About,
  suites: Suites,
) {
  const problem = interrupted ? 'The run was interrupted.' : failure
  const regressions = sum(Object.values(suites).map((suite) => suite?.regressions ?? 0))
  return {
    format: 'mcp-playground-evals',
    version: 2,
    dataset,
    seed,
    model: model && { kind: model.kind, label: model.label },
    ok: problem === undefined && regressions === 0,
    regressions,
    problem,
    ...suites,
  }
}
