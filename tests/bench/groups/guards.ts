import { createPlayground } from '../../../src/playground/playground.ts'
import { startPostgres } from '../../unit/postgres.ts'
import type { Bench } from '../group.ts'
import { median, type Row } from '../report.ts'

const CALLS = 200

export default async function guards({ dataset, repeats }: Bench): Promise<Row[]> {
  const { db, catalog } = await startPostgres()
  let time = 0
  // A call a second stays within the rate limit, and keeps its window full.
  const playground = createPlayground({ db, catalog, now: () => (time += 1_001) })
  const target = { server: 'monsters', token: 'demo-viewer' } as const
  const guarded = await playground.connect(target)
  const bare = await playground.deploy({ adjust: () => ({}) }).connect(target)

  async function timeCall(connection, name, args) {
    const began = performance.now()
    const reply = await connection.request({ kind: 'tool', name, args })
    if (reply.is !== 'tool' || reply.result.isError) throw new Error(`${name} failed: ${JSON.stringify(reply)}`)
    return performance.now() - began
  }

  async function added(turn: number) {
    const args = { name: dataset.monsters[turn % dataset.monsters.length].name }
    // Each goes first in turn, since the second finds the caches warm.
    const [first, second, sign] = turn % 2 ? [guarded, bare, 1] : [bare, guarded, -1]
    return (
      sign * ((await timeCall(first, 'getMonsterByName', args)) - (await timeCall(second, 'getMonsterByName', args)))
    )
  }

  // Without guards this call would see no rows, so its own trace has to tell their share.
  async function aroundSightings() {
    playground.logs.clear()
    await timeCall(guarded, 'listSightings', { limit: 50 })
    const [{ durationMs, spans }] = playground.logs.all()
    return durationMs - spans.find(({ kind }) => kind === 'tool')!.durationMs
  }

  async function sample(measure: (turn: number) => Promise<number>) {
    const samples: number[] = []
    // The first round warms up.
    for (let round = 0; round <= repeats; round++) {
      const times: number[] = []
      for (let turn = 0; turn < CALLS; turn++) times.push(await measure(turn))
      if (round > 0) samples.push(median(times))
    }
    return { samples, unit: 'ms', atMost: 1 } as const
  }

  try {
    return [
      { measure: 'Guards and their spans: a lookup with them, less one without', ...(await sample(added)) },
      { measure: 'Guards and their spans: 50 sightings to redact, from the trace', ...(await sample(aroundSightings)) },
    ]
  } finally {
    await Promise.all([guarded.close(), bare.close()])
    await db.close()
  }
}
