import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { recordActivity } from '../../src/features/learn/record-activity.ts'
import { importRecording, useRecording } from '../../src/features/traffic/recording.ts'
import { showExchange } from '../../src/features/traffic/store.ts'
import { startApp } from './app.ts'

const playground = await startApp()

test('browsing a recording counts for no lesson, and asking for a live exchange closes it', async () => {
  const connection = await playground.connect({ server: 'weather', revision: '2026-07-28', transport: 'memory' })
  await connection.list()
  const live = playground.wire.all()
  const recorder = recordActivity({} as any, () => {})

  await importRecording(new File([readFileSync('tests/fixtures/formats/traffic-v1.json')], 'talk.json'))
  const { view } = useRecording.getState().open
  view.showExchange(live[0].id)
  expect(view.useTraffic.getState().selected).toBe(live[0].id)
  expect(recorder.activity()).toMatchObject({ exchanges: [], inspected: [] })
  expect(playground.wire.all()).toEqual(live)

  showExchange(live[0].id)
  expect(useRecording.getState().open).toBeUndefined()
  expect(recorder.activity().inspected).toHaveLength(1)
  await connection.close()
})
