import { describe, expect, test, vi } from 'vitest'
import { createWireLog } from '../../src/host/wire-log.ts'
import { startPlayground, WIRINGS } from './playground.ts'

const { connect, catalog, playground } = await startPlayground()
const [{ name }, { name: other }] = catalog.monsters

describe.each(WIRINGS)('$revision over $transport', (wiring) => {
  const modern = wiring.revision === '2026-07-28'
  const http = wiring.transport === 'http'

  test('each frame is recorded once, and paired', async () => {
    const monsters = await connect({ server: 'monsters', ...wiring })
    const { text } = await monsters.call('getMonsterByName', { name })
    const frames = monsters.exchanges().filter(({ kind }) => kind !== 'http')
    expect(frames.map(({ method, status }) => `${method} ${status}`)).toEqual([
      ...(modern ? ['server/discover ok'] : ['initialize ok', 'notifications/initialized sent']),
      'tools/call ok',
    ])
    const call = frames.at(-1)
    expect(JSON.parse(call.response.text).result.content[0].text).toBe(text)
    expect(call.response.bytes).toBe(Buffer.byteLength(call.response.text))
    expect(call.http?.status).toBe(http ? 200 : undefined)
    expect(playground.logs.of(call)).toMatchObject([{ tool: 'getMonsterByName', ok: true }])
  })

  test('bad arguments are a tool error, and an unknown tool a protocol error', async () => {
    const monsters = await connect({ server: 'monsters', ...wiring })
    await monsters.list()
    expect((await monsters.call('getMonsterByName', {})).code).toBe('invalid_arguments')
    expect(await monsters.call('nope', {})).toMatchObject({ is: 'protocol-error', code: -32602 })
    expect(monsters.exchanges().slice(-2)).toMatchObject([{ status: 'tool-error' }, { status: 'protocol-error' }])
  })

  test('progress arrives', async () => {
    const monsters = await connect({ server: 'monsters', ...wiring })
    const onProgress = vi.fn()
    await monsters.call('compareMonsters', { first: name, second: other }, { onProgress })
    expect(onProgress).toHaveBeenCalledWith(expect.objectContaining({ progress: 1, total: 2 }))
    expect(monsters.exchanges().at(-1)).toMatchObject({ method: 'notifications/progress', status: 'sent' })
  })

  test('cancelling ends the statement, and the next call works', async () => {
    const sql = await connect({ server: 'sql', ...wiring })
    const stop = new AbortController()
    const options = { signal: stop.signal, onProgress: () => stop.abort() }
    expect(await sql.call('query', { sql: 'SELECT pg_sleep(60)' }, options)).toEqual({ is: 'cancelled' })
    expect((await sql.call('query', { sql: 'SELECT 1' })).rows).toEqual([['1']])
    const stopped = sql.exchanges().find(({ method }) => method === 'tools/call')
    expect(stopped.status).toBe('cancelled')
    expect(playground.logs.of(stopped)).toMatchObject([{ errorCode: 'cancelled' }])
  })

  test('a new table is announced, and so is the reset that removes it', async () => {
    const onListChanged = vi.fn()
    const naive = await connect({ server: 'sql-naive', ...wiring }, { onListChanged })
    await naive.call('query', { sql: 'COMMIT; CREATE TABLE public.extra (id int)' })
    await vi.waitFor(() => expect(onListChanged).toHaveBeenCalledTimes(1), 10_000)
    expect((await naive.list()).resources.map((resource) => resource.name)).toContain('public.extra')
    await playground.reset()
    await vi.waitFor(() => expect(onListChanged).toHaveBeenCalledTimes(2), 10_000)
  })

  test('a raw frame goes as typed', async () => {
    const weather = await connect({ server: 'weather', ...wiring })
    await weather.call('getWeather', { city: 'Brest' })
    const frame = JSON.parse(weather.exchanges().findLast(({ method }) => method === 'tools/call').request.text)
    const text = JSON.stringify({ ...frame, id: 'mine' }, null, 1)
    const answered = await weather.sendRaw(text)
    expect(answered).toMatchObject({ status: 'ok', request: { text } })
    expect(answered.response.text).toContain('Made-up reading')

    const garbage = await weather.sendRaw('{ not json')
    expect(garbage.status).toBe(http ? 'http-error' : 'unanswered')
    expect(garbage.http?.body ?? '').toEqual(http ? expect.stringContaining('-32700') : '')
    expect((await weather.call('getWeather', { city: 'brest' })).data.sky).toBeTypeOf('string')
  })
})

test.each(WIRINGS.filter(({ transport }) => transport === 'http'))(
  'a wrong token gets a 401 in $revision',
  async (wiring) => {
    await expect(connect({ server: 'monsters', token: 'not-a-real-token', ...wiring })).rejects.toThrow('401')
    const refused = playground.wire.all().at(-1)
    expect(refused.http).toMatchObject({
      status: 401,
      responseHeaders: { 'www-authenticate': expect.stringMatching(/^Bearer/) },
    })
    expect(JSON.stringify(refused)).not.toContain('not-a-real-token')
  },
)

test('the log drops its oldest unpinned exchanges, and counts them', () => {
  const wire = createWireLog({ exchanges: 3, bytes: Infinity })
  const line = { connection: 1, server: 'sql', revision: '2026-07-28', transport: 'memory' } as const
  const record = (message) => wire.record(line, 'client', JSON.stringify(message), message)
  wire.togglePin(record({ method: 'first' }).id)
  for (const method of ['a', 'b', 'c', 'd']) record({ method })
  expect(wire.all().map(({ method }) => method)).toEqual(['first', 'c', 'd'])
  expect(wire.totals.dropped).toBe(2)
})
