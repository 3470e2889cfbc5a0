import { BIN_WIRINGS, buildBin, connectBin } from '../../unit/bin.ts'
import type { Bench } from '../group.ts'
import { median, type Row } from '../report.ts'

const CALLS = 50
const QUERIES = {
  'one cell': 'SELECT 1',
  '500 rows, 80 kB': "SELECT repeat('x', 160) FROM generate_series(1, 500)",
}

export default async function cli({ repeats }: Bench): Promise<Row[]> {
  const bin = await buildBin()
  const rows: Row[] = []
  try {
    for (const wiring of BIN_WIRINGS) {
      if (wiring.transport === 'stdio') rows.push(...(await start(bin.command, wiring, repeats)))
      rows.push(...(await latency(bin.command, wiring, repeats)))
    }
    return rows.sort((a, b) => b.measure.localeCompare(a.measure))
  } finally {
    bin.remove()
  }
}

async function start(command, wiring, repeats): Promise<Row[]> {
  const listed: number[] = []
  const called: number[] = []
  for (let run = 0; run < repeats; run++) {
    const began = performance.now()
    const { client, close } = await connectBin(command, { ...wiring, server: 'monsters' })
    try {
      await client.listTools()
      listed.push(performance.now() - began)
      await succeed(client, 'searchMonsters', { q: 'fire' })
      called.push(performance.now() - began)
    } finally {
      await close()
    }
  }
  return [
    { measure: `Start to tools/list, stdio, ${wiring.revision}`, samples: listed, unit: 'ms', atMost: 1_000 },
    { measure: `Start to the first result, stdio, ${wiring.revision}`, samples: called, unit: 'ms' },
  ]
}

async function latency(command, wiring, repeats) {
  const { client, close } = await connectBin(command, { ...wiring, server: 'sql' })
  const rows: Row[] = []
  try {
    for (const [size, sql] of Object.entries(QUERIES)) {
      const samples: number[] = []
      // The first round warms up.
      for (let round = 0; round <= repeats; round++) {
        const times: number[] = []
        while (times.length < CALLS) times.push(await succeed(client, 'query', { sql }))
        if (round > 0) samples.push(median(times))
      }
      rows.push({ measure: `A query for ${size}, ${wiring.transport}, ${wiring.revision}`, samples, unit: 'ms' })
    }
    return rows
  } finally {
    await close()
  }
}

/** Gives the time that a call took. A refusal would be quick, and must not count. */
export async function succeed(client, name, args) {
  const began = performance.now()
  const { isError, content } = await client.callTool({ name, arguments: args })
  if (isError) throw new Error(`${name} failed: ${content[0].text}`)
  return performance.now() - began
}
