import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { unzipSync } from 'fflate'
import { exportJWK, generateKeyPair, SignJWT } from 'jose'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { loadDataset } from '../../src/dataset/load.ts'
import { connectClient } from '../../src/host/clients.ts'
import { gatherProject } from '../../src/plugins/gather-project.ts'
import { assembleProject } from '../../src/sandbox/project/assemble.ts'
import { zipProject } from '../../src/sandbox/project/zip.ts'
import { PG_BIN, startCluster } from '../setup/pg-cluster.ts'
import { launch } from '../unit/bin.ts'

const CODE = `import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { idempotent, rateLimit, verifyToken } from './guards.ts'

console.log('Démarré')
const token = process.env.MCP_TOKEN ?? ''
const caller = async () => ({ tenant: (await verifyToken(token))?.extra?.tenant as string | undefined })
const text = (value: unknown) => ({ content: [{ type: 'text' as const, text: JSON.stringify(value) }] })
export const examples = ['SELECT * FROM monsters', 'SELECT * FROM orders']

serveStdio(() => {
  const server = new McpServer({ name: 'mine', version: '1.0.0' })
  for (const guard of [rateLimit(), idempotent()]) server.server.use('tools/call', guard)
  const inputSchema = z.strictObject({ sql: z.string(), idempotencyKey: z.string().optional() })
  for (const name of ['query', 'write'] as const)
    server.registerTool(name, { inputSchema }, async ({ sql }) => text(await db[name](sql, [], await caller())))
  server.registerTool('readOnly', { inputSchema }, async ({ sql }) => text((await db.readOnly(sql)).rows))
  return server
})
`
const ORDERS = {
  name: 'orders',
  columns: [{ name: 'id', type: 'text' }],
  key: ['id'],
  csv: new Blob(['id\n007\n']),
}
const TENANTS = 'SELECT DISTINCT tenant FROM sightings'
const DELETE =
  'DELETE FROM sightings WHERE sighting_id = (SELECT min(sighting_id) FROM sightings) RETURNING sighting_id'

const dataset = await loadDataset(process.env.DATASET ?? 'sample')
const kit = gatherProject(dataset)
const scratch = mkdtempSync(join(tmpdir(), "learner's folder-"))
let project

async function unpack(name, work) {
  const { bytes } = await zipProject(assembleProject(kit, work).files)
  for (const [path, content] of Object.entries(unzipSync(bytes))) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true })
    writeFileSync(join(scratch, name, path), content)
  }
  return join(scratch, name, 'my-mcp-server')
}
const tryNpm = (cwd, args, env = {}) =>
  launch(['npm', ...args.split(' ')], { cwd, env: { NODE_ENV: undefined, DATABASE_URL: '', ...env } }).ended
async function npm(...args) {
  const { status, stdout, stderr } = await tryNpm(...args)
  expect(status, stdout + stderr).toBe(0)
  return stdout
}

async function connect(transport, revision = '2026-07-28') {
  const client = await connectClient(revision, transport, {})
  onTestFinished(() => client.close())
  return async (name, sql, more) => (await client.callTool({ name, arguments: { sql, ...more } })).content[0].text
}

/** Starts the server as the printed configuration says, from a folder whose tsconfig.json is broken. */
async function overStdio(env) {
  const host = JSON.parse(/^\{[^]*?^\}/m.exec(await npm(project, 'run -s hosts'))[0]).mcpServers['my-server']
  return connect(new StdioClientTransport({ ...host, env, cwd: scratch, stderr: 'ignore' }), '2025-11-25')
}

async function expectNoTenantInReadOnly(call) {
  expect(await call('readOnly', 'SELECT current_user, id FROM orders')).toBe('[["my_server_reader","007"]]')
  expect(await call('readOnly', TENANTS)).toContain('permission denied for table sightings')
}

async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return { server, port: server.address().port }
}

beforeAll(async () => {
  project = await unpack('guarded', { code: CODE, userTables: [ORDERS] })
  writeFileSync(join(scratch, 'tsconfig.json'), '{ "extends": "./nowhere.json" }')
  await npm(project, 'install --prefer-offline --no-audit')
})
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

test('the project passes its own type check, which catches a fault in server.ts', async () => {
  onTestFinished(() => writeFileSync(join(project, 'server.ts'), CODE))
  writeFileSync(join(project, 'server.ts'), `${CODE}db.unguarded('')`)
  const { stdout } = await tryNpm(project, 'run -s check')
  expect(stdout.trim().split('\n')).toEqual([expect.stringContaining("'unguarded' does not exist")])
})

test('on stdio, the database has the same data, roles and time limit, and keeps writes past a restart', async () => {
  const call = await overStdio({ MCP_TOKEN: 'demo-other-tenant' })
  const names = JSON.parse(await call('query', 'SELECT name FROM monsters ORDER BY monster_id'))
  expect(names).toEqual(dataset.monsters.map(({ name }) => ({ name })))
  expect(await call('query', 'TABLE orders')).toBe('[{"id":"007"}]')
  expect(await call('query', TENANTS)).toBe('[{"tenant":"south"}]')
  expect(await call('query', 'DELETE FROM sightings')).toContain('read-only')
  expect(await call('readOnly', "SELECT set_config('role', 'postgres', true)")).toContain('permission denied')
  const [deleted] = JSON.parse(await call('write', DELETE))
  expect(await call('readOnly', 'SELECT pg_sleep(60)')).toContain('was ended')
  expect(await call('query', `SELECT FROM sightings WHERE sighting_id = '${deleted.sighting_id}'`)).toBe('[]')
  await expectNoTenantInReadOnly(call)
})

test('it keeps console.log off stdout, and ends when stdin does', async () => {
  const { child, ended } = launch([process.execPath, join(project, 'start.js')], { env: { DATABASE_URL: '' } })
  child.stdin.end()
  expect(await ended).toMatchObject({ status: 0, stdout: '', stderr: 'Démarré\n' })
})

test('HTTP takes only its issuer’s tokens, and their tenant reaches row-level security', async () => {
  expect(await tryNpm(project, 'run http')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('OAUTH_ISSUER'),
  })

  const [keys, otherKeys] = [await generateKeyPair('ES256'), await generateKeyPair('ES256')]
  const jwks = { keys: [await exportJWK(keys.publicKey)] }
  const login = await listen(({ url }, response) => response.end(JSON.stringify(url === '/jwks' ? jwks : metadata)))
  onTestFinished(() => void login.server.close())
  const issuer = `http://127.0.0.1:${login.port}`
  const endpoints = { jwks_uri: `${issuer}/jwks`, authorization_endpoint: issuer, token_endpoint: issuer }
  const metadata = { issuer, ...endpoints, response_types_supported: ['code'] }
  const free = await listen()
  await once(free.server.close(), 'close')
  const env = { OAUTH_ISSUER: issuer, OAUTH_SCOPES: 'mcp', PORT: `${free.port}`, DATABASE_URL: '' }
  const running = launch([process.execPath, '--import', 'tsx', 'http.ts'], { cwd: project, env })
  onTestFinished(() => running.stop())
  const url = await running.address()

  const valid = { iss: issuer, aud: url, sub: 'kim', scope: 'mcp', exp: Math.round(Date.now() / 1000) + 600 }
  const sign = (claims, { privateKey } = keys) =>
    new SignJWT({ ...valid, ...claims }).setProtectedHeader({ alg: 'ES256' }).sign(privateKey)
  const post = async (token, headers) =>
    fetch(url, { method: 'POST', headers: { Authorization: `Bearer ${await token}`, ...headers } })
  const faults = [{ aud: 'https://other.example' }, { iss: 'https://other.example' }, { exp: 1 }, { exp: undefined }]
  for (const token of ['', 'demo-admin', sign({}, otherKeys), ...faults.map((claims) => sign(claims))])
    expect((await post(token)).status).toBe(401)
  expect((await post(sign({ scope: 'other' }))).status).toBe(403)
  expect((await post(sign({}), { Origin: 'https://other.example' })).status).toBe(403)
  const [, pointer] = /resource_metadata="(.+?)"/.exec((await post('')).headers.get('www-authenticate'))
  expect(await (await fetch(pointer)).json()).toMatchObject({ resource: url, authorization_servers: [issuer] })

  const callers = ['2026-07-28', '2025-11-25'].flatMap((revision) =>
    ['north', 'south', undefined].map(async (tenant) => {
      const headers = { Authorization: `Bearer ${await sign({ tenant })}` }
      const call = await connect(
        new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
        revision,
      )
      expect(JSON.parse(await call('query', TENANTS))).toEqual(tenant ? [{ tenant }] : [])
    }),
  )
  await Promise.all(callers)
})

test.skipIf(!PG_BIN)('on PostgreSQL, it migrates, refuses a superuser, and shares its guards’ state', async () => {
  const cluster = await startCluster()
  onTestFinished(() => cluster.remove())
  const admin = { DATABASE_URL: cluster.url() }
  expect(await npm(project, 'run migrate', admin)).toContain('021-orders.csv')
  expect(await npm(project, 'run migrate', admin)).toContain('up to date')
  await cluster.admin('CREATE DATABASE staging')
  const staging = { DATABASE_URL: new URL('/staging', cluster.url()).href }
  expect((await tryNpm(project, 'run migrate', staging)).stderr).toContain('Roles belong to the whole cluster')
  expect(await tryNpm(project, 'start', admin)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('superuser'),
  })

  const env = { DATABASE_URL: await cluster.login('mcp_server', 'IN ROLE my_server_app'), MCP_TOKEN: 'demo-editor' }
  const [one, other] = await Promise.all([overStdio(env), overStdio(env)])
  expect(await one('query', TENANTS)).toBe('[{"tenant":"north"}]')
  expect(await one('query', 'TABLE orders')).toBe('[{"id":"007"}]')
  const retry = ['write', DELETE, { idempotencyKey: 'k' }]
  expect(await other(...retry)).toBe(await one(...retry))
  expect(await cluster.admin('SELECT count(*)::int FROM field.sightings')).toEqual([{ count: 119 }])
  expect(await cluster.admin('SELECT cardinality(calls) FROM mcp_guards.rate_windows')).toEqual([{ cardinality: 4 }])
  await expectNoTenantInReadOnly(one)
})

test('a weather project passes its checks, and `npm test` fails on the task that is wrong', async () => {
  const call = { tool: 'getWeather', arguments: { city: 'Brest' } }
  const tasks = ['Brest', 'Oslo'].map((city) => ({ name: `names ${city}`, call, expect: { contains: [city] } }))
  const code = readFileSync('src/sandbox/templates/weather.ts', 'utf8')
  const weather = await unpack('weather', { code, tasks: JSON.stringify({ version: 1, tasks }) })
  symlinkSync(join(project, 'node_modules'), join(weather, 'node_modules'), 'junction')
  await npm(weather, 'run check')
  const { status, stdout } = await tryNpm(weather, 'test', { NODE_OPTIONS: '--test-reporter=tap' })
  expect(status).toBe(1)
  expect(stdout.match(/(?<=^ +not ok \d+ - ).*/gm)).toEqual(['names Oslo', 'names Oslo'])
  expect(stdout.match(/^ok \d+ - the server/gm)).toHaveLength(2)
})

const RELAY = `import { Client } from '@modelcontextprotocol/client'
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { transportTo } from './servers.ts'

const servers = z.enum(['monsters', 'weather', 'expeditions'])
const inputSchema = z.object({ to: servers, token: z.string().optional(), name: z.string(), args: z.looseObject({}) })

serveStdio(() => {
  const server = new McpServer({ name: 'relay', version: '1.0.0' })
  server.registerTool('relay', { inputSchema }, async ({ to, token, name, args }) => {
    const client = new Client({ name: 'relay', version: '1.0.0' }, { versionNegotiation: { mode: 'auto' } })
    await client.connect(transportTo(to, { token }))
    return client.callTool({ name, arguments: args })
  })
  return server
})
`

test('a project starts the servers that it names, and they end with it', async () => {
  const folder = await unpack('relay', { code: RELAY })
  await npm(folder, 'install --prefer-offline --no-audit')
  await npm(folder, 'run check')
  const args = [join(folder, 'start.js')]
  const env = { MCP_TOKEN: 'demo-admin' }
  const stdio = new StdioClientTransport({ command: process.execPath, args, env, cwd: scratch, stderr: 'pipe' })
  // The children share this pipe, so it ends only when they all have.
  const allEnded = once(stdio.stderr.resume(), 'end')
  const call = await connect(stdio, '2025-11-25')
  const relay = (to, name, args, token) => call('relay', undefined, { to, name, args, token })

  const { biome } = dataset.monsters[0]
  expect(await relay('monsters', 'listSightings', {})).not.toContain('"items"')
  expect(await relay('monsters', 'listSightings', {}, 'demo-viewer')).toContain('"items"')
  expect(await relay('weather', 'getWeather', { city: biome })).toContain(`°C in ${biome}`)
  expect(await relay('expeditions', 'planExpedition', { destination: biome })).toContain('"legs"')
  await stdio.close()
  await allEnded
})

test.skipIf(!PG_BIN)('on PostgreSQL, the monsters that a project starts share their idempotency keys', async () => {
  const folder = await unpack('shared', { code: RELAY })
  await npm(folder, 'install --prefer-offline --no-audit')
  const cluster = await startCluster()
  onTestFinished(() => cluster.remove())
  await npm(folder, 'run migrate', { DATABASE_URL: cluster.url() })
  const env = { DATABASE_URL: await cluster.login('mcp_server', 'IN ROLE my_server_app') }
  const start = { command: process.execPath, args: [join(folder, 'start.js')], env, stderr: 'ignore' }
  const call = await connect(new StdioClientTransport(start), '2025-11-25')
  const args = { monster: dataset.monsters[0].name, place: 'Here', note: 'Once', idempotencyKey: 'k' }
  const record = () => call('relay', undefined, { to: 'monsters', token: 'demo-editor', name: 'recordSighting', args })
  const first = await record()
  expect(first).toContain('Once')
  expect(await record()).toBe(first)
  expect(await cluster.admin("SELECT note FROM field.sightings WHERE place = 'Here'")).toEqual([{ note: 'Once' }])
})

test('`npm test` lets an example show a refusal, unless it is the first', async () => {
  const code = `import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
const _meta = { 'mcp-playground/examples': ['first', 'second'].map((label) => ({ label, arguments: {} })) }
serveStdio(() => {
  const server = new McpServer({ name: 'mine', version: '1.0.0' })
  for (const name of ['not_found', 'internal'])
    server.registerTool(name, { description: name, _meta }, () => ({ isError: true, content: [{ type: 'text', text: name + ': No.' }] }))
  return server
})`
  const folder = await unpack('examples', { code })
  symlinkSync(join(project, 'node_modules'), join(folder, 'node_modules'), 'junction')
  const { stdout } = await tryNpm(folder, 'test', { NODE_OPTIONS: '--test-reporter=tap' })
  expect([...new Set(stdout.match(/(?<=^ +not ok \d+ - ).*/gm))]).toEqual([
    'not_found answers its example: first',
    'internal answers its example: first',
    'internal answers its example: second',
  ])
})
