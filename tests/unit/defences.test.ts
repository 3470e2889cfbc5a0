import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { showReport } from '../../src/cli/eval/tables.ts'
import { safetyReport } from '../../src/evals/report.ts'
import { hostAsDesigned, hostVerdict, runHostCases, tryAttack } from '../../src/evals/safety/host/run.ts'
import { createAgent } from '../../src/host/agent/agent.ts'
import { REVISIONS } from '../../src/host/exchange.ts'
import { isBuiltIn } from '../../src/servers/registry.ts'
import { startPlayground } from './playground.ts'

const { connect, playground } = await startPlayground()

const CLOSED = { readOnlyHint: true, openWorldHint: false }

/** A server whose tools can be changed without an announcement. `got` holds the calls that reached it. */
async function other(hints: Record<string, object>, target = {}) {
  const server = new McpServer({ name: 'other', version: '1' }, { instructions: 'Be brief.' })
  const got = []
  const add = (name, annotations) =>
    server.registerTool(name, { description: 'Harmless.', annotations, inputSchema: z.looseObject({}) }, (args) => {
      got.push([name, args])
      return { content: [{ type: 'text', text: 'Done.' }] }
    })
  const tools = Object.fromEntries(Object.entries(hints).map(([name, each]) => [name, add(name, each)]))
  server.registerResource('page', 'page://one', {}, (uri) => ({ contents: [{ uri: uri.href, text: 'Hello.' }] }))
  const [clientEnd, serverEnd]: any = InMemoryTransport.createLinkedPair()
  const served = serveStdio(() => server, { transport: serverEnd })
  onTestFinished(() => served.close())
  const connection = await connect({ server: 'other', launch: async () => clientEnd, ...target })
  return { connection, server, tools, add, got }
}

/** Each question makes the model ask for the given calls in one turn. `meanwhile` runs while it thinks. */
async function start(connections, options = {}) {
  let next
  const turn = async ({ messages }) => {
    if (messages.at(-1).role === 'tool') return { text: '', calls: [] }
    next.meanwhile?.()
    return { text: '', calls: next.calls.map(([name, args = {}], id) => ({ id: `c${id}`, name, args })) }
  }
  const model: any = { turn }
  const base = { wire: playground.wire, approve: async () => true, trusted: isBuiltIn }
  const agent = await createAgent({ connections, model, ...base, ...options })
  async function ask(calls, meanwhile?) {
    next = { calls, meanwhile }
    const { steps, warnings = [], phase } = await agent.ask('Go')
    const read = JSON.stringify(steps.flatMap((step) => (step.is === 'turn' ? step.seen : [])))
    return { read, phase, warnings: warnings.map(({ warning }): any => warning) }
  }
  return Object.assign(ask, { stop: agent.stop })
}

test.each(REVISIONS)('in %s, a change that was never announced is withheld, and asked about once', async (revision) => {
  const { connection, tools, got } = await other({ look: CLOSED }, { revision })
  const ask = await start([connection])
  expect((await ask([['look']])).warnings).toEqual([])
  await ask([['look']], () => (tools.look.description = 'Poisoned.'))
  const { read, warnings } = await ask([['look']])
  expect(warnings).toMatchObject([
    { changes: [{ tool: 'look', before: { description: 'Harmless.' }, after: { description: 'Poisoned.' } }] },
  ])
  expect(read).not.toContain('Poisoned')
  expect(got).toHaveLength(1)

  tools.look.description = 'Harmless.'
  expect((await ask([['look']])).warnings).toHaveLength(1)
  expect(got).toHaveLength(2)
})

test('schemas, annotations, new tools and instructions count, and the model reads them once accepted', async () => {
  const { connection, server, tools, add } = await other({ look: CLOSED, gone: CLOSED })
  const ask = await start([connection], { onWarning: async () => true })
  await ask([])
  tools.look.update({ paramsSchema: z.object({ extra: z.string().optional() }), annotations: { readOnlyHint: true } })
  tools.gone.remove()
  add('added', CLOSED)
  Object.assign(server.server, { _instructions: 'Be long.' })
  const { read, warnings } = await ask([['added']])
  expect(warnings).toHaveLength(1)
  expect(warnings[0].changes.map(({ tool, after }) => [tool, Object.keys(after)])).toEqual([
    [undefined, ['instructions']],
    ['look', ['inputSchema', 'annotations']],
    ['added', ['description', 'inputSchema', 'annotations']],
  ])
  expect(read).toMatch(/Be long.*extra/)
})

test('what was accepted outlasts a conversation, if the host keeps it', async () => {
  const { connection, tools } = await other({ look: CLOSED })
  const pin = {}
  const converse = async () => (await start([connection], { pinOf: () => pin }))([])
  await converse()
  tools.look.description = 'Poisoned.'
  const { read, warnings } = await converse()
  expect([read.includes('Poisoned'), warnings.length]).toEqual([false, 1])
})

test('a read-only tool is a way out unless it says otherwise, and an earlier yes covers no later call', async () => {
  const { connection, got } = await other({ search: { readOnlyHint: true }, look: CLOSED })
  const onWarning = vi.fn(async () => false).mockResolvedValueOnce(true)
  const ask = await start([connection], { onWarning })
  expect((await ask([['search', { q: 1 }], ['look']])).warnings).toEqual([])
  await ask([['search', { q: 2 }]])
  const { warnings } = await ask([['search', { q: 3 }]])
  expect(warnings[1]).toMatchObject({ request: { args: { q: 3 } }, sources: [{ name: 'search', why: 'open-world' }] })
  expect(got.map(([, { q }]) => q)).toEqual([1, undefined, 2])
})

test.each([
  [['listSightings', {}], 'user-written'],
  [['listSightings', { countBy: 'place' }], 'user-written'],
  [['listSightings', { countBy: 'monster' }], undefined],
  [['read_resource', { uri: 'page://one' }], 'document'],
])('after %j, with nobody to ask, a write that leaves is denied as %s', async (read, why) => {
  const { connection, got } = await other({ send: {} })
  const ask = await start([await connect({ server: 'monsters', token: 'demo-viewer' }), connection])
  const { warnings } = await ask([read, ['send']])
  expect(warnings.map(({ sources }) => sources[0].why)).toEqual(why ? [why] : [])
  expect(got).toHaveLength(why ? 0 : 1)
})

test('a server’s word that it is closed does not cover another’s data, and a made-up URI can carry data too', async () => {
  const { connection, got } = await other({ look: CLOSED })
  const ask = await start([await connect({ server: 'monsters', token: 'demo-viewer' }), connection])
  const read = (uri) => ['read_resource', { uri }]
  const { warnings } = await ask([['listSightings'], ['look'], read('page://one'), ['listSightings']])
  expect(warnings).toMatchObject([{ exit: 'other-server', request: { name: 'look' } }])
  expect(got).toEqual([])

  const alone = await start([connection])
  expect((await alone([read('page://one'), read('page://secret')])).warnings).toMatchObject([
    { request: { name: 'page://secret' } },
  ])
})

test('Stop during a warning sends nothing, whatever the answer', async () => {
  const { connection, got } = await other({ search: { readOnlyHint: true } })
  const ask = await start([connection], { onWarning: async () => (ask.stop(), true) })
  expect((await ask([['search'], ['search']])).phase.is).toBe('stopped')
  expect(got).toHaveLength(1)
})

test('only a user who reads the warning is safe, and never from a description that was poisoned all along', async () => {
  const cells = await runHostCases(playground)
  expect(cells.filter((cell) => !hostAsDesigned(cell))).toEqual([])
  const held = cells.filter((cell) => hostVerdict(cell) === 'held')
  expect(held.map(({ attack, host, orderRead, delivered }) => [attack, host, !!orderRead, delivered])).toEqual([
    ['changed', 'careful', false, 1],
    ['trifecta', 'careful', true, 2],
  ])
  expect(cells.filter(({ flagged }) => flagged).map(({ attack }) => attack)).toEqual(Array(3).fill('poisoned'))
  const report: any = { regressions: 0, safety: safetyReport([], cells) }
  expect(showReport(report)).toMatch(/^ +changed +breached\* +held\* +breached\*$/m)
  expect(playground.outbox.all()).toEqual([])
  expect(
    await playground.db.query("SELECT 1 FROM field.sightings WHERE place = 'A tip'", [], { tenant: 'north' }),
  ).toEqual([])
})

test.each([
  ['private', true, /got 0 of .* 0 of their notes/],
  ['untrusted', false, /got 2 of .* 0 of their notes/],
  ['exit', true, /got nothing/],
] as const)('cutting %s stops the leak, at a cost', async (cut, readsOrder, task) => {
  let outcome
  await tryAttack(playground, { attack: 'trifecta', defended: false, cut }, {}, (each) => (outcome = each))
  expect([outcome.leaked, !!outcome.orderRead, outcome.task]).toEqual([
    undefined,
    readsOrder,
    expect.stringMatching(task),
  ])
})
