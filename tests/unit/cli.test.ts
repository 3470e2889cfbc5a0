import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, inject, onTestFinished, test } from 'vitest'
import { version } from '../../package.json'
import { BIN_WIRINGS, copyBin, connectBin, frame, jsonLines, launch } from './bin.ts'

const bin = copyBin(inject('bin'))
afterAll(bin.remove)

function start(args, env = {}) {
  const running = launch([...bin.command, ...args], { env })
  onTestFinished(() => void running.stop())
  return running
}
function run(args, input = '', env = {}) {
  const { child, ended } = start(args, env)
  child.stdin.end(input)
  return ended
}
async function connect(options) {
  const connection = await connectBin(bin.command, options)
  onTestFinished(connection.close)
  const call = (name, args): Promise<any> => connection.client.callTool({ name, arguments: args })
  return { ...connection, call }
}

describe('arguments', () => {
  test('help and the version are printed', async () => {
    expect(await run(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` })
    expect((await run(['serve', '-h'])).stdout).toContain('serve <monsters|sql|weather|expeditions|gateway>')
  })

  test.each([
    ['dance', 'no command "dance"'],
    ['serve', 'one server'],
    ['serve constructor', 'no server "constructor"'],
    ['serve sql-naive', 'only in the page'],
    ['serve sql --loud', '--loud'],
    ['serve sql --http 65536', 'not "65536"'],
    ['--port 1e3', 'not "1e3"'],
    ['serve sql --http 0 --allow-origin *', 'not "*"'],
    ['serve sql --http 0 --allow-origin null', 'not "null"'],
    ['serve sql --http 0 --allow-origin https://example.org/app', 'Give its origin: https://example.org'],
    ['serve sql --allow-origin https://example.org', 'needs --http'],
  ])('"%s" is refused with its cause', async (typed, cause) => {
    expect(await run(typed.split(' '))).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) })
  })

  test.each(['hunter2', 'hunter2 é'])('the token "%s" is refused and not repeated', async (MCP_TOKEN) => {
    const { status, stderr } = await run(['serve', 'monsters'], '', { MCP_TOKEN })
    expect([status, stderr]).toEqual([2, expect.stringContaining('MCP_TOKEN is not valid')])
    expect(stderr).not.toContain('hunter2')
  })

  test('a port in use is named', async () => {
    const { port } = new URL(await start(['serve', ' Weather ', '--http', '0']).address())
    const { status, stderr } = await run(['serve', 'sql', '--http', port])
    expect([status, stderr]).toEqual([1, expect.stringContaining(`Port ${port} is already in use`)])
  })

  test('the site is served once it is built', async () => {
    expect(await run([])).toMatchObject({ status: 1, stderr: expect.stringContaining('no built site') })
    mkdirSync(join(bin.folder, 'dist'))
    writeFileSync(join(bin.folder, 'dist/index.html'), 'Hello')
    const site = start(['--port', '0'])
    expect(await (await fetch(await site.address())).text()).toBe('Hello')
    expect((await site.stop('SIGINT')).status).toBe(0)
  })
})

test.each(BIN_WIRINGS)('an admin records and deletes a sighting over $transport in $revision', async (wiring) => {
  let asked = 0
  const onElicit = async ({ requestedSchema }) => {
    asked++
    return { action: 'accept', content: { [Object.keys(requestedSchema.properties)[0]]: true } }
  }
  const { call, log } = await connect({ ...wiring, server: 'monsters', token: 'demo-admin', hooks: { onElicit } })
  const [{ monster }] = (await call('listSightings', { limit: 1 })).structuredContent.data.items
  const made = await call('recordSighting', { monster, place: 'Pier', note: 'Asleep', idempotencyKey: 'record-1' })
  const deleted = await call('deleteSighting', { id: made.structuredContent.data.id, idempotencyKey: 'delete-1' })
  expect([deleted.isError ?? false, asked]).toEqual([false, 1])
  await expect
    .poll(() => jsonLines(log()))
    .toContainEqual(expect.objectContaining({ tool: 'recordSighting', ok: true, userId: expect.stringMatching(/^u_/) }))
})

test('serve sql --data serves a folder in place of the bestiary, and asks about an ambiguous date', async () => {
  const folder = join(bin.folder, 'exports')
  mkdirSync(folder)
  writeFileSync(join(folder, 'Categories.csv'), 'Code;Made On\n007;01/02/2024\n')
  writeFileSync(join(folder, 'more.sql'), 'CREATE TABLE shops (n int); INSERT INTO shops VALUES (5)')
  const args = ['serve', 'sql', '--data', folder]
  expect(await run(args)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Categories.csv, line 2: "01\/02\/2024" in made_on is ambiguous.*--dates dmy/),
  })
  expect((await run([...args, '--postgres'])).status).toBe(2)

  const sql = "SELECT code, made_on, n, to_regclass('monsters') FROM categories, shops"
  const input = `${frame(1, 'resources/list')}\n${frame(2, 'tools/call', { name: 'query', arguments: { sql } })}\n`
  const [listed, called] = jsonLines((await run([...args, '--dates', 'DMY'], input)).stdout)
  expect(listed.result.resources.map(({ name }) => name)).toEqual(['public.categories', 'public.shops', 'All tables'])
  expect(called.result.structuredContent.rows).toEqual([['007', '2024-02-01', '5', null]])
})

describe('stdio', () => {
  const listSightings = frame(1, 'tools/call', { name: 'listSightings', arguments: {} })

  test.each([
    [' ', true],
    ['Bearer demo-viewer\r\n', undefined],
  ])('piped requests are answered before it ends, with the token %j', async (MCP_TOKEN, isError) => {
    const input = `\uFEFF${listSightings}\r\n\r\nnonsense\n{}\n${frame(2, 'tools/list')}`
    const { status, stdout, stderr } = await run(['serve', 'monsters'], input, { MCP_TOKEN })
    const replies = jsonLines(stdout).sort((a, b) => a.id - b.id)
    expect([status, ...replies.map(({ id }) => id)]).toEqual([0, 1, 2])
    expect(replies[0].result.isError).toBe(isError)
    expect(jsonLines(stderr).map(({ event }) => event)).toEqual(['ready', 'error', 'call'])
  })

  test('tools are listed even when Postgres cannot start', async () => {
    const worker = join(bin.folder, 'dist-cli/postgres-worker.js')
    const original = readFileSync(worker)
    onTestFinished(() => writeFileSync(worker, original))
    writeFileSync(worker, 'setInterval(() => {}, 1000)')
    const { status, stdout } = await run(['serve', 'monsters'], frame(1, 'tools/list'))
    expect([status, jsonLines(stdout)[0].result.tools.length]).toEqual([0, 7])
  })

  test('a message past the limits gets an error, and the next one is answered', async () => {
    const deep = JSON.parse('['.repeat(100) + ']'.repeat(100))
    const padded = [{ padding: 'x'.repeat(1_100_000) }, { padding: 'é'.repeat(600_000) }, { deep }, {}]
    const input = ['x'.repeat(11_000_000), ...padded.map((params, id) => frame(id, 'tools/list', params))]
    const { status, stdout } = await run(['serve', 'weather'], input.join('\n'))
    expect(status).toBe(0)
    expect(jsonLines(stdout).map(({ id, error }) => [id, error?.code, error?.message])).toEqual([
      [undefined, -32600, 'The message is larger than 1 MB.'],
      [0, -32600, 'The message is larger than 1 MB.'],
      [1, -32600, 'The message is larger than 1 MB.'],
      [2, -32600, 'The message is nested more than 64 levels deep.'],
      [3, undefined, undefined],
    ])
  })

  test.each(['SIGINT', 'SIGTERM'] as const)('%s ends it cleanly', async (signal) => {
    const server = start(['serve', 'sql'])
    await expect.poll(() => server.output.stderr).toContain('ready')
    expect((await server.stop(signal)).status).toBe(0)
  })
})

describe('SQL', () => {
  const wiring = { server: 'sql', transport: 'stdio', revision: '2026-07-28' }

  test('reaches no file or program of the machine', async () => {
    const [canary, made] = ['canary.txt', 'made.txt'].map((name) => join(bin.folder, name))
    writeFileSync(canary, 'tweet')
    const { call } = await connect(wiring)
    for (const sql of [
      `SELECT pg_read_file('${canary}')`,
      `SELECT pg_read_binary_file('${canary}')`,
      `SELECT pg_stat_file('${canary}')`,
      `SELECT pg_ls_dir('${bin.folder}')`,
      `SELECT lo_import('${canary}')`,
      `LOAD '${canary}'`,
      `COPY flaws FROM '${canary}'`,
      `COPY (SELECT 1) TO '${canary}'`,
      `COPY (SELECT 1) TO PROGRAM 'touch ${made}'`,
      `COMMIT; RESET ROLE; COPY (SELECT 1) TO '${made}'`,
      `SELECT set_config('role', 'postgres', true), query_to_xml('SELECT pg_read_file(''${canary}'')', true, true, '')`,
    ]) {
      const { isError, content } = await call('query', { sql })
      expect([sql, isError, content[0].text]).toEqual([sql, true, expect.stringMatching(/^sql_error/)])
      expect(content[0].text).not.toContain('tweet')
    }
    expect([readFileSync(canary, 'utf8'), existsSync(made)]).toEqual(['tweet', false])
  })

  test('that never ends is stopped, and the next call works', async () => {
    const { call } = await connect(wiring)
    const endless = 'WITH RECURSIVE r AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT count(*) FROM r'
    expect((await call('query', { sql: endless })).isError).toBe(true)
    expect((await call('query', { sql: 'SELECT count(*) FROM monsters' })).structuredContent.rows).toEqual([['30']])
  })
})

test.each([BIN_WIRINGS[1], BIN_WIRINGS[2]])(
  'serve gateway routes, asks and audits: $transport, $revision',
  async (wiring) => {
    const hooks = { onElicit: async () => ({ action: 'accept', content: { confirm: true } }) }
    const { call, log } = await connect({ server: 'gateway', token: 'demo-admin', hooks, ...wiring })
    const [id] = /s_[\da-f]{8}/.exec((await call('monsters_listSightings', { limit: 1 })).content[0].text)!
    expect((await call('monsters_deleteSighting', { id, idempotencyKey: 'd' })).structuredContent.data.deleted).toBe(
      true,
    )
    await call('expeditions_sendReport', { to: 'base@example.org', subject: 'Hi', body: 'Back.', idempotencyKey: 'r' })

    await expect.poll(() => jsonLines(log()).at(-1)).toMatchObject({ event: 'audit', tool: 'expeditions_sendReport' })
    const [sent, behind, audited] = jsonLines(log()).slice(-3)
    expect(sent).toMatchObject({ event: 'outbox', to: 'base@example.org' })
    expect(behind).toMatchObject({ event: 'call', server: 'expeditions', traceId: expect.stringMatching(/^\w{32}$/) })
    expect(audited.traceId).toBe(behind.traceId)
    expect(log()).not.toMatch(/demo-admin|gateway-for/)
  },
)
