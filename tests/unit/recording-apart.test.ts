import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { playground } from './lessons-page.ts'

const { startSeeing } = await import('../../src/features/learn/seen.ts')
const { importRecording, useRecording } = await import('../../src/features/traffic/recording.ts')
const { showExchange } = await import('../../src/features/traffic/store.ts')

test('browsing a recording counts for no lesson, and asking for a live exchange closes it', async () => {
  const connection = await playground.connect({ server: 'weather', revision: '2026-07-28', transport: 'memory' })
  await connection.list()
  const live = playground.wire.all()
  const seeing = startSeeing({} as any, () => {})

  await importRecording(new File([readFileSync('tests/fixtures/formats/traffic-v1.json')], 'talk.json'))
  const { view } = useRecording.getState().open
  view.showExchange(live[0].id)
  expect(view.useTraffic.getState().selected).toBe(live[0].id)
  expect(seeing.seen()).toMatchObject({ exchanges: [], inspected: [] })
  expect(playground.wire.all()).toEqual(live)

  showExchange(live[0].id)
  expect(useRecording.getState().open).toBeUndefined()
  expect(seeing.seen().inspected).toHaveLength(1)
  await connection.close()
})
