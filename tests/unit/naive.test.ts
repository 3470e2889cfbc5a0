import { expect, test } from 'vitest'
import { runGolden } from '../../src/evals/golden/run-golden.ts'
import { scriptedModel } from '../../src/evals/scripted/scripted-model.ts'
import { startPlayground } from './playground.ts'

const { playground } = await startPlayground()

test('on the naive tools, the script answers every golden task but those about sightings', async () => {
  const attempts = await runGolden(playground, { model: scriptedModel, seed: 1, targets: [{ server: 'naive' }] })
  expect(attempts.filter(({ grade }) => grade !== 'correct').map(({ task, grade }) => [task.id, grade])).toEqual(
    ['oldest-sighting', 'latest-biome', 'reporters', 'record-with-retry'].map((id) => [id, 'cant']),
  )
})
