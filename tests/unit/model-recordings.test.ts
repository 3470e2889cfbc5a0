import { expect, test } from 'vitest'
import { runGolden, TARGETS } from '../../src/evals/golden/run-golden.ts'
import { changedServers, currentDefinitions } from '../../src/evals/recordings/definitions.ts'
import { checkFormat, recordAttempt, transcriptOf } from '../../src/evals/recordings/recording.ts'
import { scriptedModel } from '../../src/evals/scripted/scripted-model.ts'
import { RECORDING_FILES } from '../../src/features/experiments/recording-files.ts'
import { startPlayground } from './playground.ts'

const { playground, catalog } = await startPlayground()
const definitions = await currentDefinitions(playground)
const saved = (value) => JSON.parse(JSON.stringify(value))

for (const [path, load] of Object.entries(RECORDING_FILES))
  test(`${path} was recorded with today's tools`, async () => {
    const recording = checkFormat(await load(), path)
    const changed = changedServers(recording, definitions, recording.dataset === catalog.about.id)
    expect(changed, 'Delete the file, and make it again with npm run record').toEqual([])
  })

test('a changed description is noticed, and on other data a changed enum is not', () => {
  const edited = (from, to) => ({ definitions: JSON.parse(JSON.stringify(definitions).replace(from, to)) }) as any
  expect(changedServers(edited('', ''), definitions, true)).toEqual([])
  expect(changedServers(edited('Run one', 'Run a'), definitions, false)).toEqual(['sql'])
  const otherEnum = edited('"tallest"', '"highest"')
  expect(changedServers(otherEnum, definitions, true)).toEqual(['monsters'])
  expect(changedServers(otherEnum, definitions, false)).toEqual([])
})

test('a recorded attempt gives back exactly what the model saw on each turn', async () => {
  const stop = new AbortController()
  const attempts = await runGolden(playground, {
    model: scriptedModel,
    targets: TARGETS,
    seed: 1,
    signal: stop.signal,
    onAttempt: (_, done) => void (done === 4 && stop.abort()),
  })
  const seen = ({ steps }) => saved(steps.flatMap((step) => step.seen ?? []))
  expect(attempts).toHaveLength(4)
  for (const attempt of attempts) {
    const recorded = saved(recordAttempt(attempt, 1, (text) => text.length))
    expect(seen(transcriptOf({ definitions } as any, recorded))).toEqual(seen(attempt.transcript))
  }
})
