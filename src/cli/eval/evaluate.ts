import { catalog } from 'virtual:data'
import { failureOf, runGolden, TARGETS } from '../../evals/golden/run-golden.ts'
import { TASKS } from '../../evals/golden/tasks.ts'
import { goldenReport, OWN_FIELDS, reportOf, safetyReport } from '../../evals/report.ts'
import { runHostCases } from '../../evals/safety/host/run.ts'
import { runSafety } from '../../evals/safety/run-safety.ts'
import { loadTokenizer } from '../../evals/score.ts'
import { scriptedModel } from '../../evals/scripted/scripted-model.ts'
import { TURN_LIMIT } from '../../host/agent/agent.ts'
import type { LiveSettings } from '../../host/live/providers.ts'
import { loadLiveModel } from '../live-model.ts'
import type { Options } from './options.ts'
import { reviewReport } from './review.ts'
import { withPlayground } from './start.ts'

export type Report = Awaited<ReturnType<typeof evaluate>>

async function liveModel(settings: LiveSettings) {
  const model = await loadLiveModel(settings)
  const attempts = TASKS.length * TARGETS.length
  console.error(`This run makes ${attempts} to ${attempts * TURN_LIMIT} calls to ${model.label}. Ctrl+C stops it.`)
  return model
}

/** Shows progress on one line, if stderr is a terminal. */
const progress = (suite: string) => (_: unknown, done: number, total: number) => {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? `${suite}: ${done} of ${total}\r` : ''}`)
}

/**
 * Runs the chosen suites. The unsafe naive server runs too, but only in memory: nothing listens on a port or on stdin.
 */
export async function evaluate({ suites, seed, live }: Options) {
  const model = live ? await liveModel(live) : scriptedModel
  return withPlayground(live, async (playground, signal) => {
    let failure: string | undefined
    const wants = (suite: Options['suites'][number]) => suites.includes(suite) && !signal.aborted && !failure

    let golden
    if (wants('golden')) {
      const [attempts, count] = await Promise.all([
        runGolden(playground, { model, targets: TARGETS, seed, signal, onAttempt: progress('Golden tasks') }),
        loadTokenizer(),
      ])
      failure = attempts.map(failureOf).find(Boolean)
      golden = goldenReport(attempts, count)
    }
    const safety = wants('safety')
      ? safetyReport(
          await runSafety(playground, { seed, signal, onCell: progress('Safety') }),
          await runHostCases(playground, signal),
        )
      : undefined
    const review = wants('review') ? await reviewReport(playground) : undefined

    const about = { dataset: catalog.about.id, seed, model: golden && model, interrupted: signal.aborted, failure }
    return playground.wire.secrets.omitFrom(
      reportOf(about, { golden, safety, review }),
      OWN_FIELDS,
      live && new URL(live.baseUrl).origin,
    )
  })
}
