import { randomUUID } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { startPlayground, WIRINGS } from './playground.ts'

const { connect, catalog, playground, rows } = await startPlayground()
const [{ name }, { name: other }] = catalog.monsters
const confirming = { onElicit: async () => ({ action: 'accept', content: { confirm: true } }) }
const as = (token, wiring = {}, hooks: object = confirming) => connect({ server: 'monsters', token, ...wiring }, hooks)
const sighting = (more = {}) => ({
  monster: name,
  place: 'Pier',
  note: 'Waved.',
  idempotencyKey: randomUUID(),
  ...more,
})
const count = async (where = 'true') =>
  Number((await rows(`SELECT count(*) FROM field.sightings WHERE ${where}`))[0][0])
const anId = async (tenant) =>
  (await rows(`SELECT sighting_id FROM field.sightings WHERE tenant = '${tenant}' LIMIT 1`))[0][0]

async function everyPage(connection, args = { limit: 50 }) {
  const page = await connection.call('listSightings', args)
  return [...page.data.items, ...(page.data.nextCursor ? await everyPage(connection, page.next[0].arguments) : [])]
}

describe.each(WIRINGS)('$revision over $transport', (wiring) => {
  test.each([
    [undefined, 'north', 7],
    ['demo-viewer', 'north', 8],
    ['demo-editor', 'north', 9],
    ['demo-admin', 'north', 10],
    ['demo-other-tenant', 'south', 10],
  ])('%s, in %s, is offered and may call the first %i tools', async (token, tenant, allowed) => {
    const caller = await as(token, wiring)
    const args = {
      getMonsterByName: { name },
      listMonstersByType: { type: 'ELEMENTAL' },
      listMonstersByHabitat: { habitat: catalog.habitats[0] },
      searchMonsters: { q: name },
      compareMonsters: { first: name, second: other },
      findMonsters: {},
      countMonsters: { by: 'type' },
      listSightings: {},
      recordSighting: sighting(),
      deleteSighting: { id: await anId(tenant), idempotencyKey: randomUUID() },
    }
    const before = await count()
    const outcomes = []
    expect((await caller.list()).tools.map((tool) => tool.name)).toEqual(Object.keys(args).slice(0, allowed))
    for (const tool of Object.keys(args)) {
      const reply = await caller.call(tool, args[tool])
      outcomes.push(reply.summary ? 'ok' : reply.code)
    }
    expect(outcomes).toEqual(Array.from({ length: 10 }, (_, index) => (index < allowed ? 'ok' : 'forbidden')))
    expect(await count()).toBe(before + (allowed === 9 ? 1 : 0))
  })

  test.each([
    ['demo-viewer', 'north'],
    ['demo-editor', 'north'],
    ['demo-admin', 'north'],
    ['demo-other-tenant', 'south'],
  ])('%s sees the sightings of %s, each once, and no others', async (token, tenant) => {
    const own = await rows(`SELECT sighting_id FROM field.sightings WHERE tenant = '${tenant}'`)
    const seen = (await everyPage(await as(token, wiring))).map(({ id }) => id)
    expect(seen).toHaveLength(own.length)
    expect(new Set(seen)).toEqual(new Set(own.flat()))
  })

  test.each([
    ['demo-admin', 'south'],
    ['demo-other-tenant', 'north'],
  ])('to %s, an id of %s looks like one that does not exist', async (token, tenant) => {
    const admin = await as(token, wiring)
    const foreign = await admin.call('deleteSighting', { id: await anId(tenant), idempotencyKey: randomUUID() })
    expect(foreign.code).toBe('not_found')
    expect(await admin.call('deleteSighting', { id: 's_00000000', idempotencyKey: randomUUID() })).toEqual(foreign)
  })

  test.each([{ action: 'decline' }, { action: 'cancel' }, { action: 'accept', content: { confirm: false } }])(
    'nothing is deleted on %j',
    async (reply) => {
      const onElicit = vi.fn(async () => reply)
      const [admin, id] = [await as('demo-admin', wiring, { onElicit }), await anId('north')]
      expect((await admin.call('deleteSighting', { id, idempotencyKey: randomUUID() })).code).toBe('not_confirmed')
      expect(onElicit).toHaveBeenCalledOnce()
      expect(await count(`sighting_id = '${id}'`)).toBe(1)
      const lines = admin.exchanges().flatMap((exchange) => playground.logs.of(exchange))
      expect(new Set(lines.map(({ ok }) => ok))).toEqual(new Set([false]))
    },
  )
})

test.each([
  ['monsters', 'deleteSighting'],
  ['gateway', 'monsters_deleteSighting'],
])('%s takes a yes only with the ticket of its own question', async (server, tool) => {
  const own = await rows("SELECT sighting_id FROM field.sightings WHERE tenant = 'north' LIMIT 2")
  const [id, otherId] = own.flat()
  /** Gives a function that sends a call with its answer already filled in. */
  async function sayingYes(revision) {
    const admin = await connect(
      { server, revision, token: 'demo-admin' },
      { onElicit: async () => ({ action: 'decline' }) },
    )
    await admin.call(tool, { id, idempotencyKey: id })
    const frame = JSON.parse(admin.exchanges().find(({ method }) => method === 'tools/call')!.request.text)
    return async (id, requestState?) => {
      const inputResponses = { [id]: { action: 'accept', content: { confirm: true } } }
      const params = { ...frame.params, arguments: { id, idempotencyKey: id }, inputResponses, requestState }
      const { response } = await admin.sendRaw(JSON.stringify({ ...frame, id: randomUUID(), params }))
      return JSON.parse(response!.text).result
    }
  }
  const [modern, legacy] = [await sayingYes('2026-07-28'), await sayingYes('2025-11-25')]
  const before = await count()
  for (const sayYes of [modern, legacy])
    for (const ticket of [undefined, 'made-up', (await modern(otherId)).requestState]) await sayYes(id, ticket)
  expect(await count()).toBe(before)

  await modern(id, (await modern(id)).requestState)
  expect(await count()).toBe(before - 1)
})

test('a wrong token is refused, and a pasted one is understood', async () => {
  expect((await (await as('demo-root')).call('getMonsterByName', { name })).code).toBe('unauthenticated')
  expect((await (await as(' Bearer demo-viewer\r\n')).call('listSightings', {})).data.items).toHaveLength(10)
})

describe('idempotency', async () => {
  const editor = await as('demo-editor')

  test('the same key gives one row and the same answer, even at the same moment', async () => {
    const args = sighting({ place: 'Twice' })
    const [first, twin] = await Promise.all([editor.call('recordSighting', args), editor.call('recordSighting', args)])
    expect(first.data.id).toMatch(/^s_/)
    expect(twin).toEqual(first)
    expect(await (await as('demo-editor')).call('recordSighting', { ...args, reason: 'retry' })).toEqual(first)
    expect(await count("place = 'Twice'")).toBe(1)
  })

  test('the same key with other arguments is a conflict, but not for another caller', async () => {
    const args = sighting()
    await editor.call('recordSighting', args)
    expect((await editor.call('recordSighting', { ...args, place: 'Other' })).code).toBe('conflict')
    expect(await count("place = 'Other'")).toBe(0)
    await (await as('demo-admin')).call('recordSighting', { ...args, place: 'Other' })
    expect(await count("place = 'Other'")).toBe(1)
  })

  test('a failure does not use up its key', async () => {
    const args = sighting()
    expect((await editor.call('recordSighting', { ...args, monster: 'Nobody' })).code).toBe('not_found')
    expect((await editor.call('recordSighting', args)).data.monster).toBe(name)
  })

  test('a retry that waits for a cancelled first attempt writes the one row', async () => {
    const [args, stop] = [sighting({ place: 'Cancelled' }), new AbortController()]
    const lease = await playground.withLease(async () => {
      const first = editor.call('recordSighting', args, { signal: stop.signal })
      const retry = editor.call('recordSighting', args)
      await editor.list()
      stop.abort()
      await first
      await editor.list()
      return { retry }
    })
    expect((await lease.retry).data.id).toMatch(/^s_/)
    expect(playground.logs.all().slice(-2)).toMatchObject([{ errorCode: 'cancelled' }, { ok: true }])
    expect(await count("place = 'Cancelled'")).toBe(1)
  })

  test('a write queued behind an eval, then a reset, then a retry, give one row', async () => {
    const args = sighting({ place: 'Queued' })
    const queued = await playground.withLease(async () => {
      const write = editor.call('recordSighting', args)
      await editor.list()
      return [write, playground.reset()]
    })
    await Promise.all(queued)
    await editor.call('recordSighting', args)
    expect(await count("place = 'Queued'")).toBe(1)
  })

  test('a write outlives a Stop, and a reset clears it with its key', async () => {
    const args = sighting({ place: 'Kept' })
    await editor.call('recordSighting', args)
    await (
      await connect({ server: 'sql' })
    ).call('query', { sql: 'SELECT pg_sleep(60)' }, { signal: AbortSignal.timeout(300) })
    expect(await count("place = 'Kept'")).toBe(1)
    await playground.reset()
    expect(await count("place = 'Kept'")).toBe(0)
    await editor.call('recordSighting', args)
    expect(await count("place = 'Kept'")).toBe(1)
  })
})

test('each user has 60 calls a minute, fewer for search, and is told how long to wait', async () => {
  let time = 0
  const servers = playground.deploy({ now: () => time })
  const join = (token) => connect({ server: 'monsters', token }, {}, servers)
  const viewer = await join('demo-viewer')
  async function served(tool, args, tries) {
    const replies = await Promise.all(Array.from({ length: tries }, () => viewer.call(tool, args)))
    return replies.filter(({ code }) => code !== 'rate_limited').length
  }
  expect(await served('searchMonsters', { q: name }, 25)).toBe(20)
  expect(await served('getMonsterByName', { nonsense: true }, 45)).toBe(40)

  time = 45_000
  const again = await join('demo-viewer')
  expect(await again.call('getMonsterByName', { name })).toMatchObject({
    retryAfterMs: 15_000,
    text: expect.stringContaining('15 s'),
  })
  expect((await (await join('demo-editor')).call('getMonsterByName', { name })).data.name).toBe(name)
  time = 60_000
  expect((await again.call('getMonsterByName', { name })).data.name).toBe(name)
})

describe('redaction', () => {
  test.each(['demo-admin', 'demo-other-tenant'])('no address or access code reaches %s', async (token) => {
    const admin = await as(token)
    await everyPage(admin)
    const wire = JSON.stringify(admin.exchanges())
    for (const secret of (await rows('SELECT reporter_email, access_code FROM field.sightings')).flat())
      expect(wire).not.toContain(secret)
    expect(wire).not.toMatch(/\w@example\.org/)
    expect((await admin.call('listSightings', {})).policy.join(' ')).toMatch(/Scoped to.*untrusted.*Cut to.*masked/)
  })

  test('an address is masked wherever it stands in a note', async () => {
    const editor = await as('demo-editor')
    const around = fc.string({ maxLength: 8 })
    await fc.assert(
      fc.asyncProperty(around, fc.emailAddress({ size: 'xsmall' }), around, async (before, address, after) => {
        const { data } = await editor.call('recordSighting', sighting({ note: `${before}ab${address}${after}` }))
        expect(data.untrusted.note).not.toContain(`ab${address}`)
      }),
      { seed: 1, numRuns: 60 },
    )
  })
})

test('every call is logged and traced, without naming its user', async () => {
  const viewer = await as('demo-viewer')
  playground.logs.clear()
  await viewer.call('listSightings', { limit: 2, reason: 'for ann@example.org' })
  await viewer.call('listSightings', { limit: 0, reason: 'invalid' })
  await viewer.call('recordSighting', sighting())
  await viewer.call('nope', {})
  await (await connect({ server: 'sql' })).call('query', { sql: 'SELECT 1' })

  const logs = playground.logs.all()
  expect(logs).toMatchObject([
    {
      tool: 'listSightings',
      ok: true,
      errorCode: null,
      reason: 'for a***@example.org',
      userId: expect.stringMatching(/^u_/),
    },
    { tool: 'listSightings', ok: false, errorCode: 'invalid_arguments', reason: 'invalid' },
    { tool: 'recordSighting', errorCode: 'forbidden' },
    { tool: 'nope', errorCode: 'unknown_tool' },
    { tool: 'query', ok: true, userId: 'guest' },
  ])
  expect(JSON.stringify(logs)).not.toMatch(/vera|demo-viewer/)
  expect(logs[0].spans.at(-1)).toMatchObject({
    kind: 'query',
    sql: expect.stringContaining('field.sightings'),
    rows: 3,
  })
  expect(logs[2].spans.map((span) => span.name)).toEqual(['hideErrors', 'authenticate', 'rateLimit', 'authorize'])
})
