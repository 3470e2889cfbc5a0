import { McpServer } from '@modelcontextprotocol/server'
import { expect, test, vi } from 'vitest'
import { createProbeContext } from '../../src/lessons/probe.ts'
import { supervise } from '../../src/sandbox/supervise.ts'
import { weatherIn } from '../../src/servers/weather/server.ts'
import { launchHere, serverWith } from './learner.ts'
import { startPlayground } from './playground.ts'

const { playground, connect, catalog } = await startPlayground()

/** A server whose tool `go` runs the body, which stands on line 1 and can call `open`. */
const calling = (body) =>
  `async function run() { ${body} }
import { Client } from '@modelcontextprotocol/client'
import { transportTo } from './servers.ts'
async function open(server, options, mode = 'auto') {
  const client = new Client({ name: 'mine', version: '1' }, { versionNegotiation: { mode } })
  await client.connect(transportTo(server, options))
  return client
}
${serverWith("async () => ({ content: [{ type: 'text', text: JSON.stringify(await run()) }] })")}`

async function go(body) {
  const problems = []
  const since = playground.wire.totals.lastId
  const client = await connect({
    server: 'mine',
    launch: launchHere(calling(body), { onProblem: (p) => problems.push(p) }),
  })
  const reply = await client.call('go', {})
  const hops = () => playground.wire.all().filter(({ id, client }) => id > since && client === 'mine')
  return { client, problems, hops, text: reply.text ?? reply.message }
}

test.each([
  ['auto', '2026-07-28'],
  ['legacy', '2025-11-25'],
])('a client in mode %s calls a server of the page, and Traffic has that hop', async (mode, revision) => {
  const { text, hops } = await go(
    `return (await open('weather', {}, '${mode}')).callTool({ name: 'getWeather', arguments: { city: 'Brest' } })`,
  )
  expect(JSON.parse(text).structuredContent.data).toEqual(weatherIn('Brest'))
  expect(hops().at(-1)).toMatchObject({ server: 'weather', subject: 'getWeather', status: 'ok', revision })
})

test('a client is a guest unless it is given a token', async () => {
  const args = { monster: catalog.monsters[0].name, place: 'here', note: 'Seen.', idempotencyKey: 'from-a-client' }
  const record = (options) =>
    `(await open('monsters', ${options})).callTool({ name: 'recordSighting', arguments: ${JSON.stringify(args)} })`
  const { text } = await go(
    `return [await ${record('{}')}, await ${record("{ token: 'demo-editor' }")}].map((r) => !!r.isError)`,
  )
  expect(text).toBe('[true,false]')
})

test.each(['mine', 'sql-naive', 'https://example.invalid/mcp'])(
  'transportTo refuses %s, and says what it takes',
  async (name) => {
    const { problems, hops } = await go(`transportTo('${name}')`)
    expect(problems).toMatchObject([{ message: expect.stringContaining("'monsters', 'weather'"), line: 1 }])
    expect(hops()).toEqual([])
  },
)

test.each(['mine', 'sql-naive', 'https://example.invalid/mcp'])(
  'the page itself refuses a connection to %s',
  async (server) => {
    const { port1, port2 } = new MessageChannel()
    const connectTo = vi.fn()
    port2.postMessage(JSON.stringify({ is: 'connect', id: 1, server }))
    const started = supervise({ port: port1, end: () => port2.close() }, '', {
      db: playground.db,
      observe() {},
      connectTo,
    })
    await expect(started).rejects.toThrow('malformed')
    expect(connectTo).not.toHaveBeenCalled()
  },
)

test.each([
  ["for (;;) await open('weather')", 'over 16 clients'],
  ["const c = await open('weather', {}, 'legacy'); for (;;) await c.ping()", '1000 messages to other servers'],
])('a flood stops the server: %s', async (body, reason) => {
  expect((await go(body)).text).toContain(reason)
})

test('a client that is closed makes room for another, and all close with the sandbox', async () => {
  const { text, client, hops } = await go(`for (let n = 0; n < 20; n++) await (await open('weather')).close()
    await (await open('monsters')).listen({ resourcesListChanged: true }); return 'done'`)
  expect(text).toBe('"done"')
  const listening = () => hops().filter(({ status }) => status === 'listening')
  expect(listening()).toHaveLength(1)
  await client.close()
  await expect.poll(listening).toEqual([])
})

test('a lesson plants servers of its own, which may fail or hang, and sees what they received', async () => {
  const code = calling(`const tries = ['weather', 'monsters', 'expeditions'].map(async (name) =>
    (await open(name)).callTool({ name: 'fresh', arguments: { n: 1 } }, { timeout: 200 }))
  return (await Promise.allSettled(tries)).map(({ status }) => status)`)
  const offering = (handler) => () => {
    const server = new McpServer({ name: 'planted', version: '1' })
    server.registerTool('fresh', {}, handler)
    return server
  }
  const { context, disconnect } = createProbeContext(
    playground,
    (onProblem) => launchHere(code, { onProblem }),
    {} as any,
  )
  const client = await context.connect(undefined, {
    servers: {
      weather: offering(() => ({ content: [] })),
      monsters: offering(() => new Promise(() => {})),
      expeditions() {
        throw new Error('Down.')
      },
    },
  })
  expect((await client.succeed('go')).data).toEqual(['fulfilled', 'rejected', 'rejected'])
  expect(client.received('weather').at(-1)).toMatchObject({ method: 'tools/call', params: { arguments: { n: 1 } } })
  expect(client.received('monsters').at(-1).method).toBe('notifications/cancelled')
  await disconnect()
})
