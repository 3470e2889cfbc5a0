import { existsSync } from 'node:fs'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { catalog } from 'virtual:data'
import { attemptWithFrames, failureOf, TARGETS } from '../../evals/golden/run-golden.ts'
import { drawTasks, TASKS } from '../../evals/golden/tasks.ts'
import { changedServers, currentDefinitions } from '../../evals/recordings/definitions.ts'
import { checkFormat, FORMAT, recordAttempt, type Recording } from '../../evals/recordings/recording.ts'
import { OWN_FIELDS } from '../../evals/report.ts'
import { loadTokenizer } from '../../evals/score.ts'
import { createLiveModel } from '../../host/live/live-model.ts'
import { UsageError } from '../command.ts'
import type { Options } from './options.ts'
import { withPlayground } from './start.ts'

/** The recording so far, if it was made in the same way as `fresh` will be. */
async function resume(path: string, fresh: Recording) {
  if (!existsSync(path)) return fresh
  const text = await readFile(path, 'utf8')
  const saved = checkFormat(await new Response(text).json().catch(() => undefined), path)
  const other = Object.entries({
    'another model': saved.model !== fresh.model,
    'another --max-tokens': saved.maxTokens !== fresh.maxTokens,
    'another --setup': saved.setup !== fresh.setup,
    'other tasks': saved.tasks !== fresh.tasks,
    'other tools': changedServers(saved, fresh.definitions, true).length > 0,
  }).find(([, differs]) => differs)
  if (other) throw new Error(`${path} was recorded with ${other[0]}. Delete it to begin again.`)
  return saved
}

/** Adds the attempts that the model's file lacks, and saves after each task. */
export async function record({ folder, live, seeds, tasks, maxTokens, setup }: NonNullable<Options['record']>) {
  const ids = TASKS.map(({ id }) => id)
  const unknown = tasks?.find((id) => !ids.includes(id))
  if (unknown !== undefined) throw new UsageError(`There is no task "${unknown}". Choose from: ${ids.join(', ')}.`)
  if (catalog.about.id !== 'sample')
    throw new UsageError('A recording quotes the data, so it is made on the sample. Set DATASET=sample.')

  const model = createLiveModel(live, undefined, maxTokens)
  const path = join(folder, `${live.model.toLowerCase().replace(/[^a-z\d.]+/g, '-')}.json`)
  await withPlayground(live, async (playground, signal) => {
    const { secrets } = playground.wire
    const [definitions, count] = await Promise.all([currentDefinitions(playground), loadTokenizer()])
    const about = { dataset: catalog.about.id, model: live.model, setup, maxTokens, tasks: ids.length }
    const recording = await resume(path, { ...FORMAT, ...about, definitions, attempts: [] })
    await mkdir(folder, { recursive: true })

    for (const seed of seeds)
      for (const task of await drawTasks(playground.db, seed)) {
        const done = recording.attempts.some((attempt) => attempt.seed === seed && attempt.task === task.id)
        if (done || tasks?.includes(task.id) === false) continue
        for (const target of TARGETS) {
          const options = { model, targets: TARGETS, seed, signal }
          const attempt = await playground.withLease((lab) => attemptWithFrames(lab, task, target, options))
          const problem = signal.aborted ? 'The run was interrupted.' : failureOf(attempt)
          if (problem) throw new Error(`${problem} Run the same command to go on from here.`)
          const recorded = secrets.omitFrom(
            recordAttempt(attempt, seed, count),
            OWN_FIELDS,
            new URL(live.baseUrl).origin,
          )
          recording.attempts.push(recorded)
          const seconds = Math.round(recorded.score.ms / 1000)
          console.error(`Seed ${seed}, ${task.id} on ${target.server}: ${attempt.grade} (${seconds} s)`)
        }
        // Renaming is atomic, so an interruption never leaves half a file.
        await writeFile(`${path}.part`, `${JSON.stringify(recording)}\n`)
        await rename(`${path}.part`, path)
      }
    console.log(`${path} holds ${recording.attempts.length} attempts.`)
  })
}
