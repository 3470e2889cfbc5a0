import { create } from 'zustand'
import { serverLabel } from '../../servers/registry.ts'
import { CLAIMS, EXPERIMENTS, TALK_CLAIMS, type ExperimentId } from '../../evals/experiments/claims.ts'
import { measureEase } from '../../evals/experiments/ease.ts'
import { measureEfficiency } from '../../evals/experiments/efficiency.ts'
import { measureFlexibility } from '../../evals/experiments/flexibility.ts'
import { measureGrowth } from '../../evals/experiments/growth.ts'
import { SIDES, type Result } from '../../evals/experiments/result.ts'
import { measureSecurity } from '../../evals/experiments/security.ts'
import { measureSetup } from '../../evals/experiments/setup.ts'
import { judge, type Verdict } from '../../evals/experiments/verdict.ts'
import type { GoldenAttempt } from '../../evals/golden/run-golden.ts'
import { runSafety } from '../../evals/safety/run-safety.ts'
import { loadTokenizer } from '../../evals/score.ts'
import { messageOf } from '../../host/failure.ts'
import { isBusy, startGolden, startSafety, stopSuite, useEvals, type Suite } from '../evals/store.ts'
import { playground } from '../engines.ts'

export type Activity =
  | { is: 'waiting' | 'stopping' | 'stopped' }
  | { is: 'running'; done?: number; total?: number }
  | { is: 'failed'; message: string }

type ByExperiment<Value> = Partial<Record<ExperimentId, Value>>

interface Experiments {
  /** Results of finished runs only. Stopping a run keeps the previous result. */
  results: ByExperiment<Result & { verdict: Verdict; seed: number }>
  activity: ByExperiment<Activity>
  /** The experiment whose evidence is open. */
  opened?: ExperimentId
}

export const useExperiments = create<Experiments>(() => ({ results: {}, activity: {} }))

export const showEvidence = (opened?: ExperimentId) => useExperiments.setState({ opened })
export const isUnderWay = (activity?: Activity) => !!activity && !['stopped', 'failed'].includes(activity.is)

const report = (id: ExperimentId, next?: Activity) =>
  useExperiments.setState(({ activity }) => ({ activity: { ...activity, [id]: next } }))

interface Job {
  seed: number
  signal: AbortSignal
  onProgress: (done: number, total: number) => void
  /** Shared by the experiments that were started together, so that two of them read one run. */
  batch: { golden?: GoldenAttempt[]; brief: boolean }
}

/** Runs a suite just as the Evals view does, where its results then show as well. */
async function runSuite<Name extends Suite>(suite: Name, start: () => Promise<void>, { signal, onProgress }: Job) {
  const current = () => useEvals.getState()[suite]
  // A run that is under way may have another model, seed or server.
  if (isBusy(current())) throw new Error('This suite is running in Evals. Wait for it, or stop it there.')
  signal.throwIfAborted()
  const stop = () => stopSuite(suite)
  const unsubscribe = useEvals.subscribe(() => onProgress(current().results.length, current().total))
  signal.addEventListener('abort', stop)
  await start()
  signal.removeEventListener('abort', stop)
  unsubscribe()
  if (current().is !== 'done') throw new Error(current().problem ?? 'The suite was stopped in Evals.')
  return current()
}

const golden = async (job: Job) => (job.batch.golden ??= (await runSuite('golden', startGolden, job)).results)

/** The verdict doesn't count the naive server, whose damage costs most of the suite's restarts of Postgres. */
async function attacks(job: Job) {
  if (!job.batch.brief) return (await runSuite('safety', startSafety, job)).results
  const { seed, signal, onProgress } = job
  const cells = await runSafety(playground, {
    seed,
    signal,
    servers: SIDES,
    onCell: (_, done, total) => onProgress(done, total),
  })
  signal.throwIfAborted()
  return cells
}

const MEASURES: Record<ExperimentId, (job: Job) => Promise<Result>> = {
  async setup() {
    const [{ sourcesOf }, count] = await Promise.all([import('../source/sources.ts'), loadTokenizer()])
    return measureSetup(playground, sourcesOf, count)
  },
  efficiency: async (job) => measureEfficiency(await golden(job), await loadTokenizer()),
  security: async (job) => measureSecurity(await attacks(job)),
  flexibility: (job) => measureFlexibility(playground, { ...job, golden: job.batch.golden }),
  ease: async (job) => measureEase(await golden(job)),
  growth: async (job) => measureGrowth(playground, await loadTokenizer(), job),
}

async function run(id: ExperimentId, signal: AbortSignal, batch: Job['batch']) {
  if (signal.aborted) return
  const { seed } = useEvals.getState()
  const onProgress = (done: number, total: number) => signal.aborted || report(id, { is: 'running', done, total })
  report(id, { is: 'running' })
  try {
    const result = await MEASURES[id]({ seed, signal, onProgress, batch })
    const verdict = judge(result.measures, CLAIMS[id].favours)
    useExperiments.setState(({ results }) => ({ results: { ...results, [id]: { ...result, verdict, seed } } }))
    report(id)
  } catch (error) {
    report(id, signal.aborted ? { is: 'stopped' } : { is: 'failed', message: messageOf(error) })
  }
}

let queue = Promise.resolve()
let controller = new AbortController()

/**
 * Runs experiments one after another, by default all. Resolves when they have ended, and never rejects.
 * A brief run leaves out evidence that no verdict counts.
 */
export function runExperiments(ids = EXPERIMENTS, { brief = false } = {}) {
  const { signal } = controller
  const batch = { brief }
  for (const id of ids) {
    if (isUnderWay(useExperiments.getState().activity[id])) continue
    report(id, { is: 'waiting' })
    queue = queue.then(() => run(id, signal, batch))
  }
  return queue
}

/** Resolves once no experiment is running, waiting or still stopping. */
export const experimentsEnded = () => queue

export function stopExperiments() {
  controller.abort()
  controller = new AbortController()
  for (const id of EXPERIMENTS) {
    const { is } = useExperiments.getState().activity[id] ?? {}
    if (is === 'waiting') report(id)
    if (is === 'running') report(id, { is: 'stopping' })
  }
}

export function winnerLabel({ winner }: Verdict) {
  if (winner === 'split') return 'Each wins a part'
  return winner === 'tie' ? 'A tie' : `Winner: ${serverLabel(winner)}`
}

/** For a closing slide. Pass it `useExperiments((state) => state.results)` to follow the runs. */
export function verdictSummary(results = useExperiments.getState().results) {
  const rows = TALK_CLAIMS.map((id) => {
    const { title, claim } = CLAIMS[id]
    const { verdict, measures = [] } = results[id] ?? {}
    return { id, title, claim, verdict, measures, outcome: verdict ? winnerLabel(verdict) : 'Not run' }
  })
  const claims = rows.flatMap(({ verdict }) => verdict?.claim ?? 'not run')
  const tally = (['held', 'partly held', 'did not hold', 'not run'] as const)
    .filter((kind) => claims.includes(kind))
    .map((kind) => `${claims.filter((claim) => claim === kind).length} ${kind}`)
  return { rows, sentence: `Of the talk’s ${rows.length} claims: ${tally.join(', ')}.` }
}
