import { expect, onTestFinished, test, vi } from 'vitest'
import { editCode, run } from '../../src/features/build/store.ts'
import { exportRun } from '../../src/features/evals/report.ts'
import { startGoldenAsChosen } from '../../src/features/evals/store.ts'
import { verdictOf } from '../../src/features/explore/result/verdict.ts'
import { forgetLive, saveLive } from '../../src/features/models/store.ts'
import { shareOf } from '../../src/features/share/share.ts'
import { LEFT_OUT } from '../../src/host/secrets.ts'
import { KEY, startProvider } from '../mocks/provider.ts'
import { forgetMyServer, resend, setMyServer, useHost } from '../../src/features/connections/store.ts'
import { resetDatabase } from '../../src/features/database/store.ts'
import { playground } from '../../src/features/engines.ts'
import { call, isStale, useCalls } from '../../src/features/explore/calls.ts'
import { exploreAddress } from '../../src/features/explore/link.ts'
import { connectToUrl, disconnectFromUrl, typeUrl } from '../../src/features/explore/remote.ts'
import { currentPrimitive, draftOf, edit, open, useExplore } from '../../src/features/explore/store.ts'
import { RELIST_LIMITS } from '../../src/host/follow-changes.ts'
import { event, mockServer, said, stream, tool } from '../mocks/mcp-server.ts'
import { serverWith } from './learner.ts'
import { startApp } from './app.ts'

await startApp()

const outcome = () => useCalls.getState()[useExplore.getState().selected]?.outcome
const draft = () => draftOf(useExplore.getState(), currentPrimitive())

async function connect(url, token = '') {
  open({ server: 'remote' })
  typeUrl(url)
  await connectToUrl({ url, token })
  onTestFinished(disconnectFromUrl)
  return useExplore.getState().selected
}

test('each URL is a server of its own, named without its path', async () => {
  const server = await mockServer({ 'tools/list': () => ({ tools: [tool('note')] }), note: () => said('saved') })
  onTestFinished(server.close)
  const { host } = new URL(server.origin)
  expect(await connect(`${server.origin}/s/secret`)).toBe(host)
  edit('{"text":"private"}')
  await call()
  const sent = playground.wire.all().findLast(({ method }) => method === 'tools/call')
  expect(sent.server).toBe(host)
  expect(exploreAddress.write()).toEqual({ server: 'remote', tool: 'note' })

  expect(await connect(server.url)).toBe(`${host} (2)`)
  expect([draft(), outcome()]).toEqual([undefined, undefined])
  await expect(resend(sent, sent.request.text)).rejects.toThrow(`${host} is no longer connected`)

  expect(await connect(` ${host}/s/secret `)).toBe(host)
  expect(draft()).toContain('private')
})

test('a server that announces a change with every list is not listed for ever', async () => {
  const server = await mockServer({
    'tools/list': ({ id, response }) =>
      void stream(response).end(
        event({ method: 'notifications/tools/list_changed' }).repeat(20) +
          event({ id, result: { tools: [tool('a')] } }),
      ),
  })
  onTestFinished(server.close)
  const name = await connect(server.url)
  await vi.waitFor(() => expect(useHost.getState().servers[name]).toMatchObject({ braked: true }), 20_000)
  expect(server.methods.filter((method) => method === 'tools/list')).toHaveLength(1 + RELIST_LIMITS.rounds)
})

test('a result is out of date after each naive write, a reset or new code', async () => {
  open({ server: 'sql', tool: 'query', args: { sql: 'SELECT 1' } })
  const naiveWrite = (table) => () => playground.db.unguarded(`COMMIT; CREATE TABLE public.${table} (id int)`)
  for (const change of [resetDatabase, naiveWrite('one'), naiveWrite('two')]) {
    await call()
    expect(isStale(outcome())).toBe(false)
    await change()
    expect(isStale(outcome())).toBe(true)
  }

  const launch = () => Promise.reject(new Error('It does not start.'))
  onTestFinished(forgetMyServer)
  setMyServer(launch)
  open({ server: 'mine' })
  await call()
  expect(isStale(outcome())).toBe(false)
  setMyServer(launch)
  expect(isStale(outcome())).toBe(true)
})

test.each([
  ["'hello'", 'a bare string', 'Protocol error'],
  ["({ name: 'Owl' })", 'without "content"', 'Faulty result'],
  ['({ content: [] })', undefined, 'Success'],
])("the outcome of a learner's tool that returns %s names its slip, if any", async (result, named, label) => {
  onTestFinished(forgetMyServer)
  editCode(serverWith(`() => ${result}`))
  await run()
  await call()
  const { reply, slip } = outcome()
  expect([slip, verdictOf(reply, slip).label]).toEqual([named && expect.stringContaining(named), label])
})

test('a link holds no token or secret path, whether a server names it or the user pastes it', async () => {
  const names = ['plain', 'get_abc1234', 'files/hush/1']
  const server = await mockServer({ 'tools/list': () => ({ tools: names.map((name) => tool(name)) }) })
  onTestFinished(server.close)
  await connect(`${server.origin}/s/hush/mcp`, 'abc1234')
  expect(names.map((name) => (open({ tool: name }), exploreAddress.write()))).toEqual([
    { server: 'remote', tool: 'plain' },
    { server: 'remote' },
    { server: 'remote' },
  ])

  vi.stubGlobal('location', new URL('https://example.org/'))
  const shared = (code) => (editCode(code), shareOf('build').params)
  expect(['// mine', '// abc1234', `// ${btoa('abc1234')}`].map(shared)).toEqual([{ code: '// mine' }, {}, {}])
})

test.each([btoa(KEY), 'Cannot POST /s/hush/v1'])('an eval report leaves out a provider’s %j', async (message) => {
  const { baseUrl, close } = await startProvider('custom', () => ({ status: 400, message }))
  onTestFinished(close)
  onTestFinished(forgetLive)
  playground.wire.secrets.addUrl(new URL('/s/hush/v1', baseUrl))
  saveLive({ provider: 'custom', baseUrl, model: 'mock' }, KEY)
  await startGoldenAsChosen()
  const report = exportRun('golden')
  expect(report).not.toContain(message)
  expect(JSON.parse(report)).toMatchObject({ problem: LEFT_OUT, model: { kind: 'live' } })
})

test.each([null, 'hello'])('Traffic does not call the result %j OK, or an error of the server’s', async (result) => {
  const server = await mockServer({
    'tools/list': () => ({ tools: [tool('odd')] }),
    odd: ({ send }) => send({ result }),
  })
  onTestFinished(server.close)
  await connect(server.url)
  await call()
  const { status, problem } = playground.wire.all().findLast(({ method }) => method === 'tools/call')
  expect([status, problem]).toEqual(['protocol-error', expect.stringContaining('neither')])
})
