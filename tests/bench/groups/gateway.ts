import { connectClient } from '../../../src/host/clients.ts'
import { REVISIONS } from '../../../src/host/exchange.ts'
import { createGateway } from '../../../src/servers/gateway/server.ts'
import { verifyToken } from '../../../src/servers/monsters/accounts.ts'
import { serveInMemory } from '../../../src/servers/transports/memory.ts'
import { createWeatherServer } from '../../../src/servers/weather/server.ts'
import { createWireLog } from '../../../src/host/wire-log.ts'
import { secondHop } from '../../../src/playground/second-hop.ts'
import { BIN_WIRINGS, buildBin, connectBin } from '../../unit/bin.ts'
import type { Bench } from '../group.ts'
import { median, type Row } from '../report.ts'
import { succeed } from './cli.ts'

const CALLS = { memory: 300, process: 60 }
const CITY = { city: 'Brest' }

export default async function gateway({ repeats }: Bench): Promise<Row[]> {
  const rows: Row[] = []
  for (const revision of REVISIONS) for (const count of [3, 30]) rows.push(await inMemory(count, revision, repeats))
  const bin = await buildBin()
  try {
    for (const wiring of BIN_WIRINGS) rows.push(await inProcess(bin.command, wiring, repeats))
    return rows
  } finally {
    bin.remove()
  }
}

/** As in the page: the caller is checked, each call is logged, and the second hop is recorded. Calls go round the servers. */
async function inMemory(count: number, revision: string, repeats: number): Promise<Row> {
  const weather = { open: createWeatherServer }
  const session = { token: 'demo-viewer', observe() {} }
  const wire = createWireLog()
  const servers = Array.from({ length: count }, (_, at) => `weather${at}`)
  const line = (server) =>
    ({
      connection: servers.indexOf(server),
      client: 'gateway',
      server,
      revision: REVISIONS[0],
      transport: 'memory',
    }) as const
  const service = createGateway({
    servers,
    verify: verifyToken,
    connect: (server) => secondHop(wire, line(server), weather, session),
  })
  const [through, direct] = await Promise.all(
    [service, weather].map((each) => connectClient(revision, serveInMemory(each, session), {})),
  )
  try {
    const samples = await added(repeats, CALLS.memory, direct, (turn) =>
      succeed(through, `${servers[turn % count]}_getWeather`, CITY),
    )
    return {
      measure: `The gateway adds to a call, in memory, ${count} servers, ${revision}`,
      samples,
      unit: 'ms',
      atMost: 1,
    }
  } finally {
    await Promise.all([through.close(), direct.close()])
  }
}

/**
 * `serve gateway` beside `serve weather`. Over HTTP in 2026-07-28, `serve weather` builds its server anew for each
 * request, and the gateway keeps one open, so the difference can be negative.
 */
async function inProcess(command, wiring, repeats: number): Promise<Row> {
  const through = await connectBin(command, { ...wiring, server: 'gateway', token: 'demo-viewer' })
  const direct = await connectBin(command, { ...wiring, server: 'weather' })
  try {
    // Postgres must have started, or it would compete for the processor.
    await succeed(through.client, 'monsters_searchMonsters', { q: 'fire' })
    const samples = await added(repeats, CALLS.process, direct.client, () =>
      succeed(through.client, 'weather_getWeather', CITY),
    )
    return { measure: `The gateway adds to a call, ${wiring.transport}, ${wiring.revision}`, samples, unit: 'ms' }
  } finally {
    await Promise.all([through.close(), direct.close()])
  }
}

/** For each round, the median of a call through the gateway less the same call made directly. The first round warms up. */
async function added(repeats: number, calls: number, direct, through: (turn: number) => Promise<number>) {
  const samples: number[] = []
  for (let round = 0; round <= repeats; round++) {
    const differences: number[] = []
    for (let turn = 0; turn < calls; turn++) {
      // Each goes first in turn, since the second finds the caches warm.
      const before = turn % 2 ? await succeed(direct, 'getWeather', CITY) : undefined
      differences.push((await through(turn)) - (before ?? (await succeed(direct, 'getWeather', CITY))))
    }
    if (round > 0) samples.push(median(differences))
  }
  return samples
}
