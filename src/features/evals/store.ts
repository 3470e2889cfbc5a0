import { create } from 'zustand'
import { MY_SERVER } from '../../servers/registry.ts'
import { failureOf, runGolden, TARGETS, type GoldenAttempt } from '../../evals/golden/run-golden.ts'
import { FIRST_SEED } from '../../evals/golden/seed.ts'
import { TASKS } from '../../evals/golden/tasks.ts'
import { COLUMNS } from '../../evals/safety/case.ts'
import { SAFETY_CASES } from '../../evals/safety/cases.ts'
import { runHostCases, type HostCell } from '../../evals/safety/host/run.ts'
import { runSafety, type Cell } from '../../evals/safety/run-safety.ts'
import { scriptedModel } from '../../evals/scripted/scripted-model.ts'
import type { Model } from '../../host/agent/model.ts'
import { myServerIsUp, targetOf } from '../connections/store.ts'
import { messageOf } from '../../host/failure.ts'
import { chosenModel } from '../models/store.ts'
import { currentVersions, type Versions } from '../transcript/use-outdated.ts'
import { playground } from '../engines.ts'

export type Suite = 'golden' | 'safety'

/** The latest run of a suite. Its progress is `results.length` of `total`. */
export interface Run<Result> {
  is: 'idle' | 'running' | 'stopping' | 'done' | 'stopped' | 'failed'
  results: Result[]
  total: number
  /** The seed that it ran with. */
  seed?: number
  model?: Pick<Model, 'kind' | 'label'>
  versions?: Versions
  /** Why it failed. */
  problem?: string
}

interface Evals {
  /** The seed for the next run. */
  seed: number
  golden: Run<GoldenAttempt>
  safety: Run<Cell>
  /** The attacks on the host, with which the safety suite ends. */
  hostCells: HostCell[]
}

const TOTALS = { golden: TASKS.length * TARGETS.length, safety: SAFETY_CASES.length * COLUMNS.length }

export const useEvals = create<Evals>(() => ({
  seed: FIRST_SEED,
  golden: { is: 'idle', results: [], total: TOTALS.golden },
  safety: { is: 'idle', results: [], total: TOTALS.safety },
  hostCells: [],
}))

export const setSeed = (seed: number) => useEvals.setState({ seed })
export const isBusy = ({ is }: Run<unknown>) => is === 'running' || is === 'stopping'

const running = new Map<Suite, { controller: AbortController; ended: Promise<void> }>()

const update = (suite: Suite, change: Partial<Run<unknown>>) =>
  useEvals.setState((evals) => ({ [suite]: { ...evals[suite], ...change } }))

type Runner = (
  seed: number,
  signal: AbortSignal,
  onResult: (result: unknown, done: number, total: number) => void,
) => Promise<unknown>

/** Starts a suite, or returns its current run if it is already running. Never rejects. */
function start(suite: Suite, runner: Runner, model?: Run<unknown>['model']) {
  const known = running.get(suite)
  if (known) return known.ended
  const { seed } = useEvals.getState()
  const versions = currentVersions([myServerIfUp() ?? []].flat())
  const controller = new AbortController()
  update(suite, { is: 'running', results: [], total: TOTALS[suite], seed, model, versions, problem: undefined })

  const ended = runner(seed, controller.signal, (result, _, total) =>
    update(suite, { results: [...useEvals.getState()[suite].results, result], total }),
  )
    .then(
      () => ({ is: controller.signal.aborted ? ('stopped' as const) : ('done' as const) }),
      (error: unknown) => ({ is: 'failed' as const, problem: messageOf(error) }),
    )
    .then((ending) => {
      running.delete(suite)
      update(suite, ending)
    })
  running.set(suite, { controller, ended })
  return ended
}

/** The learner's server takes part whenever it runs. */
const myServerIfUp = () => (myServerIsUp() ? targetOf(MY_SERVER.id) : undefined)

export const startGolden = (model: Model = scriptedModel, targets = TARGETS.concat(myServerIfUp() ?? [])) =>
  start(
    'golden',
    async (seed, signal, onAttempt) => {
      const attempts = await runGolden(playground, { model, targets, seed, signal, onAttempt })
      const failure = attempts.map(failureOf).find(Boolean)
      if (failure) throw new Error(failure)
    },
    { kind: model.kind, label: model.label },
  )

/** Runs the golden tasks with the model that the user has picked. */
export const startGoldenAsChosen = () =>
  chosenModel({ leased: true }).then(startGolden, (error: unknown) =>
    update('golden', { is: 'failed', problem: messageOf(error) }),
  )

export const startSafety = () =>
  start('safety', async (seed, signal, onCell) => {
    useEvals.setState({ hostCells: [] })
    await runSafety(playground, { seed, signal, onCell, mine: myServerIfUp()?.launch })
    if (!signal.aborted) useEvals.setState({ hostCells: await runHostCases(playground, signal) })
  })

export function stopSuite(suite: Suite) {
  if (!running.has(suite)) return
  update(suite, { is: 'stopping' })
  running.get(suite)?.controller.abort()
}
