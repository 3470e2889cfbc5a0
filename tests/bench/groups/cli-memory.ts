import { setTimeout } from 'node:timers/promises'
import { BIN_WIRINGS, buildBin, connectBin } from '../../unit/bin.ts'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { succeed } from './cli.ts'

const WARM_UP = 1_000
const CALLS = 10_000
const PROBE = new URL('../memory-probe.js', import.meta.url).href
const CASES = [
  ...BIN_WIRINGS.map((wiring) => ({ ...wiring, server: 'monsters' })),
  { ...BIN_WIRINGS[0], server: 'sql' },
]

/** Each case runs once, whatever `--repeats` says: it is long, and its result hardly varies. */
export default async function cliMemory({ dataset }: Bench): Promise<Row[]> {
  const bin = await buildBin()
  const [node, ...main] = bin.command
  const rows: Row[] = []
  try {
    for (const each of CASES) {
      const connection = await connectBin([node, '--expose-gc', '--import', PROBE, ...main], each)
      async function memoryAfter(calls: number) {
        for (let turn = 0; turn < calls; turn++) {
          const { name } = dataset.monsters[turn % dataset.monsters.length]
          if (each.server === 'sql') await succeed(connection.client, 'query', { sql: `SELECT ${turn}` })
          else await succeed(connection.client, 'getMonsterByName', { name })
        }
        return askMemory(connection)
      }
      try {
        const [before, after] = [await memoryAfter(WARM_UP), await memoryAfter(CALLS)]
        const growth = (part) => ({ samples: [(after[part] - before[part]) / 1e6], unit: 'MB' as const })
        const label = `after 10,000 calls, ${each.server}, ${each.transport}, ${each.revision}`
        rows.push({ measure: `Heap growth ${label}`, ...growth('heapUsed'), atMost: 2 })
        rows.push({ measure: `Process growth ${label}`, ...growth('rss') })
      } finally {
        await connection.close()
      }
    }
    return rows
  } finally {
    bin.remove()
  }
}

async function askMemory({ pid, log }) {
  const known = log().length
  process.kill(pid, 'SIGUSR2')
  for (let tries = 0; tries < 300; tries++) {
    await setTimeout(100)
    const [line] = /\{"event":"memory".*\n/.exec(log().slice(known)) ?? []
    if (line) return JSON.parse(line)
  }
  throw new Error('The server did not report its memory.')
}
