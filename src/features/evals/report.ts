import { catalog } from 'virtual:data'
import { goldenReport, OWN_FIELDS, reportOf, safetyReport } from '../../evals/report.ts'
import type { CountTokens } from '../../evals/score.ts'
import { ANY_ORIGIN } from '../../host/secrets.ts'
import { wire } from '../engines.ts'
import { useEvals, type Suite } from './store.ts'

/** In these two suites, no server or model has a say in these fields either. */
const KEPT = [...OWN_FIELDS, 'server', 'skill', 'question', 'expected', 'group', 'title']

/** The latest run, as `mcp-playground eval --json` would print it. */
export function exportRun(suite: Suite, count?: CountTokens) {
  const evals = useEvals.getState()
  const { is, seed, model, problem } = evals[suite]
  const report =
    suite === 'golden' ? goldenReport(evals.golden.results, count) : safetyReport(evals.safety.results, evals.hostCells)
  const about = { dataset: catalog.about.id, seed, model, interrupted: is === 'stopped', failure: problem }
  return JSON.stringify(wire.secrets.omitFrom(reportOf(about, { [suite]: report }), KEPT, ANY_ORIGIN), null, 2)
}
