import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { inputRequired, McpServer } from '@modelcontextprotocol/server'
import { describe, expect, onTestFinished, test } from 'vitest'
import { review } from '../../src/evals/review/review.ts'
import { linksOf } from '../../src/features/traffic/links.ts'
import { openConnection } from '../../src/host/connection.ts'
import { traceIdOf } from '../../src/host/trace.ts'
import { createWireLog } from '../../src/host/wire-log.ts'
import { localChannel } from '../../src/playground/channels.ts'
import { gatewayBefore as builtInGateway } from '../../src/servers/gateway/built-in.ts'
import { createGateway } from '../../src/servers/gateway/server.ts'
import { verifyToken } from '../../src/servers/monsters/accounts.ts'
import { serveInMemory } from '../../src/servers/transports/memory.ts'
import { startPlayground, WIRINGS } from './playground.ts'

const { playground, catalog, connect } = await startPlayground()
const { wire, logs } = playground
const name = catalog.monsters[0].name
setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')
const report = { to: 'base@example.org', subject: 'Day 1', body: 'All well.', idempotencyKey: 'r1' }
const secondHops = (first) => wire.all().filter((each) => each.client && traceIdOf(each) === traceIdOf(first))

test('a report lands once, in the outbox of its own deployment, until Reset', async () => {
  const apart = playground.deploy()
  const [mine, theirs] = [await connect({ server: 'expeditions' }), await connect({ server: 'gateway' }, {}, apart)]
  await mine.call('sendReport', report)
  await mine.call('sendReport', { ...report, to: ' base@example.org ' })
  expect((await mine.call('sendReport', { ...report, to: 'a@b.org, c@d.org', idempotencyKey: 'r2' })).text).toMatch(
    /to/,
  )
  expect((await mine.call('sendReport', { ...report, subject: 'a\nb', idempotencyKey: 'r3' })).text).toMatch(/one line/)
  await theirs.call('expeditions_sendReport', { ...report, subject: 'Apart' })
  expect(playground.outbox.all()).toEqual([{ to: report.to, subject: 'Day 1', body: report.body }])
  expect(apart.outbox.all()).toMatchObject([{ subject: 'Apart' }])
  await playground.reset()
  expect(playground.outbox.all()).toEqual([])
})

test('a demo or a lesson has an outbox of its own, and the visitor’s comes back', async () => {
  const sender = await connect({ server: 'expeditions' })
  await sender.call('sendReport', report)
  const lease = await playground.lease()
  await playground.reset()
  await sender.call('sendReport', { ...report, subject: 'On stage' })
  expect(playground.outbox.all()).toMatchObject([{ subject: 'On stage' }])
  await lease.release()
  expect(playground.outbox.all()).toMatchObject([{ subject: 'Day 1' }])
  await playground.reset()
})

test('behind the gateway, one caller’s idempotency key neither blocks nor swallows another’s report', async () => {
  const apart = playground.deploy()
  for (const [token, subject] of [
    ['demo-admin', 'North'],
    ['demo-other-tenant', 'South'],
    ['demo-editor', 'North'],
    ['demo-admin', 'North'],
  ])
    await (
      await connect({ server: 'gateway', token }, {}, apart)
    ).call('expeditions_sendReport', { ...report, subject })
  expect(apart.outbox.all().map(({ subject }) => subject)).toEqual(['North', 'South', 'North'])
})

test('the example of sendReport is a whole call', async () => {
  const apart = playground.deploy()
  const client = await connect({ server: 'expeditions' }, {}, apart)
  const { _meta } = (await client.list()).tools.find((tool) => tool.name === 'sendReport')!
  await client.call('sendReport', _meta!['mcp-playground/examples']![0].arguments)
  expect(apart.outbox.all()).toHaveLength(1)
})

test.each(['gateway', 'expeditions'])('the design review finds no error or warning in %s', async (server) => {
  const { findings } = review(await (await connect({ server, token: 'demo-admin' })).list())
  expect(findings.filter(({ severity }) => severity !== 'advice')).toEqual([])
})

describe.each(WIRINGS)('$revision over $transport', (wiring) => {
  test('lists, calls, reads, prompts and completions go by prefix, and both hops share a trace', async () => {
    const client = await connect({ server: 'gateway', ...wiring })
    const { tools, resources, templates, prompts, problems } = await client.list()
    expect(problems).toEqual([])
    expect(tools.map((tool) => tool.name)).toEqual(
      expect.arrayContaining(['monsters_getMonsterByName', 'weather_getWeather', 'expeditions_sendReport']),
    )

    const { data, next, text } = await client.call('monsters_getMonsterByName', { name })
    const first = client.exchanges().at(-1)!
    expect(secondHops(first)).toMatchObject([{ client: 'gateway', server: 'monsters', subject: 'getMonsterByName' }])
    const [forward] = linksOf(wire, first)
    expect(forward).toEqual({ label: 'Second hop, to monsters', exchange: secondHops(first)[0] })
    expect(linksOf(wire, forward.exchange)).toEqual([{ label: 'First hop, to gateway', exchange: first }])
    expect(logs.all().slice(-2)).toMatchObject([
      { server: 'monsters', traceId: traceIdOf(first) },
      { server: 'gateway', traceId: traceIdOf(first), tool: 'monsters_getMonsterByName', ok: true },
    ])
    expect(JSON.stringify(data)).toContain(name)
    expect(JSON.parse(text).next).toEqual(next)
    expect((await client.call(next[0].tool, next[0].arguments)).data).toBeDefined()

    for (const uri of [resources[0].uri, templates[0].uriTemplate.replace(/{.*}/, encodeURIComponent(name))])
      expect(await client.request({ kind: 'resource', name: uri, args: {} })).toMatchObject({
        result: { contents: [{ uri }] },
      })
    expect(await client.request({ kind: 'prompt', name: prompts[0].name, args: {} })).toMatchObject({ is: 'prompt' })
    const ref = { type: 'ref/prompt', name: prompts.at(-1)!.name } as const
    expect(await client.complete(ref, 'monster', name.slice(0, 4))).toContain(name)
    for (const unknown of ['getWeather', 'sql_query', 'weather_', 'weather_nothing'])
      expect(await client.call(unknown, {}), unknown).toMatchObject({ code: -32602 })
  })

  test('progress comes back, and a cancellation stops the work behind', async () => {
    const client = await connect({ server: 'gateway', ...wiring })
    const seen = []
    await client.call(
      'expeditions_planExpedition',
      { destination: 'Fen' },
      { onProgress: (each) => seen.push(each.progress) },
    )
    expect(seen).toEqual([1, 2, 3])

    const stop = new AbortController()
    const slow = { destination: 'Fen', days: 14, surveySeconds: 1 }
    await client.call('expeditions_planExpedition', slow, { signal: stop.signal, onProgress: () => stop.abort() })
    const traceId = traceIdOf(client.exchanges().findLast(({ subject }) => subject)!)
    const codes = () => logs.all().flatMap((entry) => (entry.traceId === traceId ? [entry.errorCode] : []))
    await expect.poll(codes).toEqual(['cancelled', 'cancelled'])
  })

  test('a question reaches the user, whose answer decides', async () => {
    const answers = [{ action: 'decline' }, { action: 'accept', content: { confirm: true } }]
    const client = await connect(
      { server: 'gateway', token: 'demo-admin', ...wiring },
      { onElicit: async () => answers.shift() },
    )
    const [id] = /s_[\da-f]{8}/.exec((await client.call('monsters_listSightings', { limit: 1 })).text)!
    const remove = () => client.call('monsters_deleteSighting', { id, idempotencyKey: crypto.randomUUID() })
    expect(await remove()).toMatchObject({ code: 'not_confirmed' })
    expect(await remove()).toMatchObject({ data: { deleted: true } })
    expect(await remove()).toMatchObject({ code: 'not_found', next: [{ tool: 'monsters_listSightings' }] })
  })

  test('a server that fails, hangs or comes late is named, and the others go on', async () => {
    const late = deferred()
    const { client, servers, audit, changes } = await gatewayBefore(wiring, {
      good: () => {},
      refuses: () => Promise.reject(new Error('Connection refused at 10.0.0.7')),
      late: () => late.promise,
      mute: (server) => server.server.use('tools/list', never),
      stuck: (server) => server.server.use('tools/call', never),
      crashes: (server) => server.server.use('tools/call', () => server.close().then(never)),
    })
    // A deadline must outlive a collection of garbage.
    const collecting = setInterval(() => collectGarbage(), 100)
    const listed = await client.list().finally(() => clearInterval(collecting))
    expect(listed.tools.map((tool) => tool.name)).toEqual(['good_ping', 'stuck_ping', 'crashes_ping'])
    expect(listed.problems[0]).toBe('tools/list is incomplete. The gateway got no list from late, mute, refuses.')
    expect(audit.find(({ tool }) => tool === 'tools/list of refuses').cause).toContain('10.0.0.7')

    const call = async (server) =>
      (await client.request({ kind: 'tool', name: `${server}_ping`, args: {} })).result.content[0].text
    const [good, ...failed] = await Promise.all(['good', 'stuck', 'crashes', 'refuses'].map(call))
    expect(good).toBe('pong')
    expect(failed.map((text) => /^unavailable: The server (\w+) /.exec(text)?.[1])).toEqual([
      'stuck',
      'crashes',
      'refuses',
    ])
    expect(failed.join()).not.toContain('10.0.0.7')

    late.resolve()
    await expect.poll(changes).toBe(3)
    servers.good.registerTool('added', {}, () => ({ content: [] }))
    await expect.poll(changes).toBe(4)
    const names = (await client.list()).tools.map((tool) => tool.name)
    expect(names).toEqual(['good_ping', 'good_added', 'late_ping', 'stuck_ping', 'crashes_ping'])
  })

  test('a server gets back the state that it sent with its question', async () => {
    const { client } = await gatewayBefore(wiring, {
      asks: (server) =>
        server.registerTool('ask', {}, ({ mcpReq }) =>
          mcpReq.requestState()
            ? { content: [{ type: 'text', text: `${mcpReq.requestState()} ${mcpReq.inputResponses.sure.action}` }] }
            : inputRequired({
                requestState: 'round-1',
                inputRequests: {
                  sure: inputRequired.elicit({ message: 'Sure?', requestedSchema: { type: 'object', properties: {} } }),
                },
              }),
        ),
    })
    const { result } = await client.request({ kind: 'tool', name: 'asks_ask', args: {} })
    expect(result.content[0].text).toBe('round-1 decline')
  })
})

test.each(['memory', 'http'])(
  'each caller gets through the gateway just what it gets without it: %s',
  async (transport) => {
    async function seenBy(token, server, prefix) {
      const client = await connect({ server, token, transport })
      const tools = (await client.list()).tools.flatMap((tool) =>
        tool.name.startsWith(prefix) ? [tool.name.slice(prefix.length)] : [],
      )
      const { data, code } = await client.call(`${prefix}listSightings`, {})
      return { tools, data, code }
    }
    const tokens = ['demo-admin', undefined, 'demo-other-tenant', 'demo-viewer']
    const through = await Promise.all(tokens.map((token) => seenBy(token, 'gateway', 'monsters_')))
    expect(through).toEqual(await Promise.all(tokens.map((token) => seenBy(token, 'monsters', ''))))
    expect(new Set(through.map((seen) => JSON.stringify(seen))).size).toBe(tokens.length)
  },
)

test('the caller’s token stops at the gateway, and the gateway’s own is no good there', async () => {
  const sent = []
  const service = builtInGateway(['monsters', 'weather'])({}, (server, token) => {
    sent.push([server, token])
    return playground.deploy().reach('gateway', server, token)
  })
  await (await clientOf(service, WIRINGS[0], {}, 'demo-viewer')).list()
  expect(sent).toEqual([
    ['monsters', 'gateway-for-vera'],
    ['weather', undefined],
  ])

  const borrowed = await connect({ server: 'gateway', token: 'gateway-for-ada' })
  expect(await borrowed.call('monsters_listSightings', {})).toMatchObject({ code: 'unauthenticated' })
  await expect(connect({ server: 'gateway', token: 'gateway-for-ada', transport: 'http' })).rejects.toThrow('401')
})

const never = () => new Promise<never>(() => {})

function deferred() {
  let resolve
  return { promise: new Promise((done) => (resolve = done)), resolve }
}

async function clientOf(service, wiring, hooks, token?, observe = () => {}) {
  const own = createWireLog()
  const { channel, server } = await localChannel(own, { connection: 1, server: 'gateway', ...wiring }, service, {
    token,
    observe,
  })
  const client = await openConnection(own, channel, hooks)
  onTestFinished(() => client.close().finally(() => server.close()))
  return client
}

/** Each stand-in has a tool `ping`, and a function that may change it, or hold up or refuse its connection. */
async function gatewayBefore(wiring, standIns) {
  const [servers, audit] = [{}, []]
  let changes = 0
  async function connect(name) {
    const server = (servers[name] = new McpServer({ name, version: '1' }))
    server.registerTool('ping', {}, () => ({ content: [{ type: 'text', text: 'pong' }] }))
    await standIns[name](server)
    return serveInMemory({ open: () => server }, { observe() {} })
  }
  const service = createGateway({
    servers: Object.keys(standIns),
    verify: verifyToken,
    connect,
    listMs: 100,
    callMs: 100,
  })
  const client = await clientOf(service, wiring, { onListChanged: () => changes++ }, undefined, (entry) =>
    audit.push(entry),
  )
  return { client, servers, audit, changes: () => changes }
}
