import { expect, test } from 'vitest'
import { BUILT_IN_SERVERS } from '../../src/servers/registry.ts'
import { createCallLog } from '../../src/playground/call-log.ts'
import { sourceOfGuard, sourceOfTool, sourcesOf } from '../../src/features/source/sources.ts'
import { linksOf } from '../../src/features/traffic/links.ts'
import { statsByTool } from '../../src/features/traffic/logs/log-lines.ts'
import { stepsOf } from '../../src/features/traffic/logs/spans.ts'
import { startPlayground, WIRINGS } from './playground.ts'

const { playground, catalog, connect } = await startPlayground()
const { logs, wire } = playground

const WORKING = BUILT_IN_SERVERS.filter(({ label }) => !label.startsWith('Made-up'))

test.each(WORKING.map(({ id }) => id))('every tool and guard of %s has its source', async (server) => {
  const client = await connect({ server, token: 'demo-admin' })
  const { tools } = await client.list()
  for (const { name } of tools) expect(sourceOfTool(server, name)?.text, name).toContain(`'${name.split('_').at(-1)}',`)

  await client.call('noSuchTool', {})
  const steps = stepsOf(logs.all().at(-1)!)
  expect(steps.at(-1)!.kind, 'the call passed every guard').toBe('tool')
  for (const { name } of steps.slice(0, -1)) {
    expect(sourceOfGuard(name)?.text, name).toMatch(new RegExp(`export (const|function) ${name}\\b`))
    if (server !== 'weather') expect(sourcesOf(server).shared).toContain(sourceOfGuard(name))
  }
  expect(sourceOfTool(server, 'noSuchTool')).toBeUndefined()
})

test('own times add up to the call, and a refusal is marked only where it began', async () => {
  const guest = await connect({ server: 'monsters' })
  await guest.call('getMonsterByName', { name: catalog.monsters[0].name })
  const entry = logs.all().at(-1)!
  expect(stepsOf(entry).reduce((sum, { ownMs }) => sum + ownMs, 0)).toBeCloseTo(entry.durationMs, 1)

  await guest.call('listSightings', {})
  expect(stepsOf(logs.all().at(-1)!).filter((step) => step.failedHere)).toMatchObject([{ name: 'authorize' }])
})

test('two requests with the same id each get their own log line', async () => {
  const client = await connect({ server: 'weather', revision: '2025-11-25' })
  const send = (city) =>
    client.sendRaw(
      JSON.stringify({
        jsonrpc: '2.0',
        id: 'a',
        method: 'tools/call',
        params: { name: 'getWeather', arguments: { city } },
      }),
    )
  const sent = [await send('Brest'), await send(7)]
  expect(sent.map((exchange) => logs.of(exchange).map(({ ok }) => ok))).toEqual([[true], [false]])
})

test('a full log counts what it drops, and percentiles are times of real calls', () => {
  const log = createCallLog()
  for (let n = 1; n <= 10_100; n++)
    log.add('s', 1, {
      at: '',
      requestId: n,
      tool: 't',
      userId: '',
      durationMs: n,
      ok: n % 10 > 0,
      errorCode: null,
      spans: [],
    })
  expect(log.totals.dropped).toBe(100)
  expect(statsByTool(log.all())).toMatchObject([{ calls: 10_000, errors: 1000, median: 5100, p95: 9600 }])
})

test.each(WIRINGS)(
  'a question, progress and a cancellation link to their call: $revision $transport',
  async (wiring) => {
    const client = await connect({ server: 'monsters', token: 'demo-admin', ...wiring })
    const calls = (tool) => client.exchanges().filter(({ subject }) => subject === tool)
    function expectLink(from, label) {
      const [link] = linksOf(wire, from)
      expect(link.label).toMatch(label)
      expect(linksOf(wire, link.exchange).map(({ exchange }) => exchange.id)).toEqual([from.id])
    }

    const [id] = /s_[\da-f]{8}/.exec((await client.call('listSightings', { limit: 1 })).text)!
    await client.call('deleteSighting', { id, idempotencyKey: crypto.randomUUID() })
    expectLink(calls('deleteSighting')[0], wiring.revision === '2025-11-25' ? /question/ : /retry/)

    const pair = { first: catalog.monsters[0].name, second: catalog.monsters[1].name }
    await client.call('compareMonsters', pair, { onProgress() {} })
    expectLink(calls('compareMonsters')[0], /^Progress 1\/2/)

    const stop = new AbortController()
    await client.call('compareMonsters', pair, { signal: stop.signal, onProgress: () => stop.abort() })
    const labels = () => linksOf(wire, calls('compareMonsters')[1]).map(({ label }) => label)
    // The 2026 revision cancels over HTTP by hanging up, with no frame.
    if (wiring.transport === 'memory') await expect.poll(labels).toContain('Cancellation')
  },
)
