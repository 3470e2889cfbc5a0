import { buildBin } from '../../unit/bin.ts'
import type { Bench } from '../group.ts'
import { deepLink, endlessResponse, greedySql, hugeForm, listChanges, stalledDownload } from '../limits/in-page.ts'
import { droppedSockets, overStdio } from '../limits/in-process.ts'
import { runaway } from '../limits/runaway.ts'
import type { Row } from '../report.ts'

const HUGE_VALUE = "SELECT repeat(repeat('x', 1000000), 500)"
const DOUBLING = "WITH RECURSIVE r(x) AS (SELECT 'x' UNION ALL SELECT x || x FROM r) SELECT max(length(x)) FROM r"
/** On a slow machine, the time limit comes before the memory runs out. */
const PAST_A_LIMIT = /Out of (memory|space)|ran for more than/

type Measure = (bench: Bench) => Promise<{ ms: number; peakMB: number }>

/** Each input runs once, whatever `--repeats` says, in a tab or process of its own. ONLY picks inputs by a pattern. */
export default async function limits(bench: Bench): Promise<Row[]> {
  const bin = await buildBin()
  const command = [bin.command[0], bin.command.at(-1)!]
  const inputs: Record<string, Measure> = {
    'A link 4,000 deep': deepLink,
    'A 500 MB value, in the page': greedySql(HUGE_VALUE, /Out of memory/),
    'A value that doubles, in the page': greedySql(DOUBLING, PAST_A_LIMIT),
    'A 500 MB value, on stdio': () => overStdio(command, HUGE_VALUE, /Out of memory/),
    'A value that doubles, on stdio': () => overStdio(command, DOUBLING, PAST_A_LIMIT),
    'A 1.1 MB message, on stdio': () => overStdio(command, 'x'.repeat(1_100_000), /larger than 1 MB/),
    '200 sleeps with dropped sockets': () => droppedSockets(command),
    'A stalled download': stalledDownload,
    'A schema of 16⁷ fields': hugeForm,
    'An endless response': endlessResponse,
    '2,000 list_changed': listChanges('burst'),
    'A list_changed with every list': listChanges('restless'),
  }

  const chosen = new RegExp(process.env.ONLY ?? '', 'i')
  const rows: Row[] = []
  async function add(input: string, measure: () => Promise<Row[]>) {
    try {
      if (chosen.test(input)) rows.push(...(await measure()))
    } catch (error) {
      console.error(`"${input}" failed:`, error)
      process.exitCode = 1
      rows.push({ measure: `${input}: FAILED`, samples: [Infinity], unit: 'ms', atMost: 6_000 })
    }
  }
  for (const [input, measure] of Object.entries(inputs))
    await add(input, async () => rowsOf(input, await measure(bench)))
  await add('Runaway code', () => runaway(bench))
  bin.remove()
  return rows
}

const rowsOf = (input: string, { ms, peakMB }: Awaited<ReturnType<Measure>>): Row[] => [
  { measure: `${input}: ended`, samples: [ms], unit: 'ms', atMost: 6_000 },
  { measure: `${input}: peak`, samples: [peakMB], unit: 'MB', atMost: 800 },
]
