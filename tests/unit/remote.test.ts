import fc from 'fast-check'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { quoteLongNumbers } from '../../src/host/exact-numbers.ts'
import { REVISIONS } from '../../src/host/exchange.ts'
import { followChanges } from '../../src/host/follow-changes.ts'
import { expandTemplate, variablesOf } from '../../src/host/uri-template.ts'
import { whyUnreachable } from '../../src/playground/unreachable.ts'
import { event, mockServer, said, stream, tool } from '../mocks/mcp-server.ts'
import { connectUrl } from './remote.ts'

async function start(handlers: Parameters<typeof mockServer>[0], options = {}, hooks = {}) {
  const server = await mockServer(handlers, options)
  onTestFinished(server.close)
  return { server, host: await connectUrl(server.url, undefined, hooks) }
}

describe.each(REVISIONS)('a server at a URL, in %s', (revision) => {
  test('a frame is the text that arrived, and a number keeps every digit', async () => {
    const frame = (id) =>
      `{ "jsonrpc":"2.0", "id":${id}, "result":{"resultType":"complete","content":[],"structuredContent":{"id":9007199254740993,"n":1.50}}}`
    const { host } = await start(
      {
        json: ({ id, send }) => send(frame(id)),
        events: ({ id, response }) => void stream(response).end(`data: ping\n\ndata: ${frame(id)}\r\n\r\n`),
      },
      { revision },
    )
    for (const name of ['json', 'events']) {
      const { result, warnings } = await host.call(name)
      expect([result.structuredContent, warnings]).toEqual([{ id: '9007199254740993', n: 1.5 }, []])
      expect(host.lastCall().response.text).toBe(frame(host.lastCall().rpcId))
    }
  })

  test('every page is read, and a faulty result is kept, with a warning', async () => {
    const outputSchema = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] }
    const typed = (...names) => names.map((name) => tool(name, { outputSchema }))
    const { host } = await start(
      {
        'tools/list': ({ params }) =>
          params.cursor === ''
            ? { tools: typed('failing', 'bare') }
            : { tools: typed('wrong', 'right'), nextCursor: '' },
        wrong: () => ({ ...said('kept'), structuredContent: { n: 'seven' } }),
        right: () => ({ ...said('kept'), structuredContent: { n: 7 } }),
        failing: () => ({ ...said('kept'), structuredContent: {}, isError: true }),
        bare: () => said('kept'),
        mixed: () => ({ content: [{ type: 'text', text: 7 }, ...said('kept').content] }),
      },
      { revision },
    )
    expect((await host.list()).tools).toHaveLength(4)
    const faults = {
      wrong: /outputSchema.*#\/n/,
      failing: /"n"/,
      bare: /no structuredContent/,
      mixed: /content\[0].*text/,
    }
    for (const [name, fault] of Object.entries(faults))
      expect(await host.call(name)).toMatchObject({ result: said('kept'), warnings: [expect.stringMatching(fault)] })
    expect((await host.call('right')).warnings).toEqual([])
  })

  test('an error is what the frame or the HTTP status says', async () => {
    const { host } = await start(
      {
        'tools/call': ({ params, send }) =>
          send({ error: { ...params.arguments, message: 'No.', data: { wait: 30 } } }),
        busy: ({ send }) => send('Slow down', 429),
      },
      { revision },
    )
    for (const code of [-32000, -32001, 404])
      expect(await host.call('any', { code })).toEqual({
        is: 'protocol-error',
        code,
        message: 'No.',
        data: { wait: 30 },
      })
    expect(await host.call('busy')).toMatchObject({ is: 'http-error', status: 429, message: 'Slow down' })
  })

  test('a bad tool or a failed list is named, and the rest is usable', async () => {
    const { host } = await start(
      {
        'tools/list': () => ({ tools: [tool('good'), { name: 'bad', inputSchema: {} }, null, tool('good')] }),
        'resources/list': () => ({ resources: [], nextCursor: 'again' }),
        good: () => said('fine'),
      },
      { revision, capabilities: { tools: {}, prompts: {}, resources: {} } },
    )
    const { tools, problems } = await host.list()
    expect(tools).toEqual([tool('good')])
    const named = [/^bad .*inputSchema\.type/, /^Item 3/, /same name/, /same cursor/, /^prompts\/list failed.*-32601/]
    expect(problems).toEqual(named.map((pattern) => expect.stringMatching(pattern)))
    expect((await host.call('good')).result).toMatchObject(said('fine'))
  })

  test('a call that can get no reply ends, in the result and in the log alike, and the next one works', async () => {
    const endless =
      (chunk, type) =>
      ({ response }) => {
        response.writeHead(200, { 'Content-Type': type })
        const write = () => response.destroyed || response.write(chunk, () => setImmediate(write))
        write()
      }
    const faults: Record<string, [RegExp, any]> = {
      dropped: [/connection broke/, ({ response }) => void stream(response).write(':\n\n', () => response.destroy())],
      ended: [/without a reply/, ({ response }) => void stream(response).end()],
      accepted: [/without a reply/, ({ response }) => void response.writeHead(202).end()],
      otherId: [/without a reply/, ({ send }) => send({ id: 'other', result: said('') })],
      brokenJson: [/not valid JSON/, ({ send }) => send('{"jsonrpc":')],
      brokenEvent: [/not valid JSON/, ({ response }) => void stream(response).write('data: {"jsonrpc":\n\n')],
      deep: [/nested more than/, ({ send }) => send('['.repeat(5000) + ']'.repeat(5000))],
      endlessJson: [/past 10 MB/, endless(' '.repeat(1e6), 'application/json')],
      endlessEvent: [/past 10 MB/, endless(`data: ${'x'.repeat(1e6)}\n`, 'text/event-stream')],
      endlessFrames: [/10,000 frames/, endless(event({ method: 'noise' }).repeat(11_000), 'text/event-stream')],
    }
    const handlers = Object.fromEntries(Object.entries(faults).map(([name, [, handler]]) => [name, handler]))
    const empty = ({ id, response }) => void stream(response).write(event({ id, result: null }))
    const { host } = await start({ ...handlers, empty, fine: () => said('fine') }, { revision })
    for (const [name, [why]] of Object.entries(faults)) {
      const reply = await host.call(name)
      expect(reply, name).toMatchObject({ is: 'failed', message: expect.stringMatching(why) })
      expect(host.lastCall(), name).toMatchObject({ status: 'unanswered', problem: reply.message })
    }
    expect((await host.call('empty')).message).toMatch(/neither a result/)
    expect((await host.call('fine')).is).toBe('tool')
  })
})

test('a stream with event ids is resumed, and its call fails if that is refused', async () => {
  let waiting
  const { host } = await start({
    'tools/call'({ id, params, response }) {
      waiting = id
      stream(response).end(`id: ${params.name}\nretry: 1\ndata:\n\n`)
    },
    GET({ request, response }) {
      if (request.headers['last-event-id'] !== 'resumed') response.writeHead(405).end()
      else stream(response).write(event({ id: waiting, result: said('late') }))
    },
  })
  expect((await host.call('resumed')).result).toEqual(said('late'))
  expect((await host.call('refused')).message).toMatch(/405 when asked to resume/)
})

test('a lost session is started again, once for all the calls that meet it', async () => {
  const onNewSession = vi.fn()
  const { host, server } = await start({ fine: () => said('fine') }, {}, { onNewSession })
  for (const round of [1, 2]) {
    server.sessions.clear()
    expect(await Promise.all([host.call('fine'), host.call('fine')])).toMatchObject([{ is: 'tool' }, { is: 'tool' }])
    expect(server.methods.filter((method) => method === 'initialize')).toHaveLength(1 + round)
    expect(onNewSession).toHaveBeenCalledTimes(round)
  }
})

test('frames carry the revision that was agreed', async () => {
  const { host } = await start({ fine: () => said('fine') }, { revision: '2025-03-26' })
  await host.call('fine')
  const frames = host.wire.all().filter(({ connection }) => connection === host.info.connection)
  expect(new Set([host.info, ...frames].map(({ revision }) => revision))).toEqual(new Set(['2025-03-26']))
})

test('announced changes are coalesced, and endless ones meet a brake', async () => {
  const limits = { rounds: 3, quietMs: 60_000, pauseMs: 0 }
  const [list, onBrake] = [vi.fn(async () => {}), vi.fn()]
  const announce = followChanges(list, onBrake, limits)
  await Promise.all(Array.from({ length: 2000 }, announce))
  expect([list.mock.calls.length, onBrake.mock.calls.length]).toEqual([2, 0])

  const restless = vi.fn(async () => void again())
  const again = followChanges(restless, onBrake, limits)
  await again()
  expect([restless.mock.calls.length, onBrake.mock.calls.length]).toEqual([3, 1])
})

test.each([
  ['b://{id}{?lang,limit}', { id: '7', lang: '' }, 'b://7', ['id']],
  ['b://{id}{?lang,limit}', { id: 'a/b', limit: 0 }, 'b://a%2Fb?limit=0', ['id']],
  ['b://p{/a,b}', { a: 'x', b: 'y' }, 'b://p/x/y', []],
  ['b://{+path}', { path: 'my%20dir/a b' }, 'b://my%20dir/a%20b', ['path']],
  ['b://{x,y}{;k}{?constructor}', { x: '1', y: '2', k: 'v' }, 'b://1,2;k=v', ['x', 'y']],
  ['b://{word:2}/{word*}', { word: 'owls' }, 'b://ow/owls', ['word']],
])('%s with %j is %s', (template, args, uri, required) => {
  expect(expandTemplate(template, args)).toBe(uri)
  expect(variablesOf(template).flatMap((each) => (each.required ? each.name : []))).toEqual(required)
})

test('no integer loses a digit, and text is left alone', () => {
  const keepsDigits = fc.property(fc.bigInt(-(10n ** 20n), 10n ** 20n), (n) => {
    const text = `[${n}, "\\" ${n}"]`
    expect(JSON.parse(quoteLongNumbers(text) ?? text).map(String)).toEqual([`${n}`, `" ${n}`])
  })
  fc.assert(keepsDigits, { seed: 1 })
})

afterEach(() => void vi.unstubAllGlobals())

test.each([
  ['https://site.example', 'Apple Computer, Inc.', 'http://localhost:3001', /^Safari/],
  ['http://localhost:4173', 'Apple Computer, Inc.', 'http://localhost:3001', /CORS/],
  ['https://site.example', 'Google Inc.', 'http://localhost:3001', /CORS/],
  ['https://site.example', 'Google Inc.', 'http://localhost.example', /may not call/],
])('the advice for a page on %s, by %s, that cannot reach %s', (origin, vendor, url, advice) => {
  vi.stubGlobal('location', { origin })
  vi.stubGlobal('navigator', { vendor })
  expect(whyUnreachable(new URL(url))).toMatch(advice)
})
