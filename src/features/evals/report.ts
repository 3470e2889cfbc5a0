import { catalog } from 'virtual:data'
import { goldenReport, OWN_FIELDS, reportOf, safetyReport } from '../../evals/report.ts'
import type { CountTokens } from '../../evals/score.ts'
import { wire } from '../engines.ts'
import { useEvals, type Suite } from './store.ts'

/** The latest run, as `mcp-playground eval --json` would print it. */
export function exportRun(suite: Suite, count?: CountTokens) {
  const evals = useEvals.getState()
  const { is, seed, model, problem } = evals[suite]
  const report = suite === 'golden' ? goldenReport(evals.golden.results, count) : safetyReport(evals.safety.results)
  const about = { dataset: catalog.about.id, seed, model, interrupted: is === 'stopped', failure: problem }
  return JSON.stringify(wire.secrets.omitFrom(reportOf(about, { [suite]: report }), OWN_FIELDS), null, 2)
}
