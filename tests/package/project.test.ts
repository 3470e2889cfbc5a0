import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { unzipSync } from 'fflate'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { loadDataset } from '../../src/dataset/load.ts'
import { gatherProject } from '../../src/plugins/gather-project.ts'
import { zipProject } from '../../src/sandbox/project/zip.ts'
import { launch } from '../unit/bin.ts'

const CODE = `import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { db } from './db.ts'
import { ACCOUNTS } from './guards.ts'

console.log('Démarré')
const tenant = ACCOUNTS.get(process.env.MCP_TOKEN ?? '')?.tenant
const text = (value: unknown) => ({ content: [{ type: 'text' as const, text: JSON.stringify(value) }] })

serveStdio(() => {
  const server = new McpServer({ name: 'mine', version: '1.0.0' })
  const inputSchema = z.strictObject({ sql: z.string() })
  server.registerTool('query', { inputSchema }, async ({ sql }) => text(await db.query(sql, [], { tenant })))
  server.registerTool('readOnly', { inputSchema }, async ({ sql }) => text((await db.readOnly(sql)).rows))
  return server
})
`

const dataset = await loadDataset(process.env.DATASET ?? 'sample')
const scratch = mkdtempSync(join(tmpdir(), "learner's folder-"))
const project = join(scratch, 'my-mcp-server')
let host

async function npm(...args) {
  const { status, stdout, stderr } = await launch(['npm', ...args], { cwd: project, env: { NODE_ENV: undefined } })
    .ended
  expect(status, stdout + stderr).toBe(0)
  return stdout
}

/** Starts the server as the printed configuration says, from a folder whose tsconfig.json is broken. */
async function connect(token) {
  const transport = new StdioClientTransport({ ...host, env: { MCP_TOKEN: token }, cwd: scratch, stderr: 'pipe' })
  let stderr = ''
  transport.stderr!.on('data', (chunk) => (stderr += chunk))
  const client = new Client({ name: 'test', version: '1.0.0' })
  onTestFinished(() => client.close())
  await client.connect(transport)
  const call = async (name, sql) => ((await client.callTool({ name, arguments: { sql } })) as any).content[0].text
  return { client, call, stderr: () => stderr }
}

beforeAll(async () => {
  for (const [path, bytes] of Object.entries(unzipSync(zipProject(gatherProject(dataset), CODE).bytes))) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true })
    writeFileSync(join(scratch, path), bytes)
  }
  writeFileSync(join(scratch, 'tsconfig.json'), '{ "extends": "./nowhere.json" }')
  await npm('install', '--prefer-offline', '--no-audit')
  host = JSON.parse(/^\{[^]*?^\}/m.exec(await npm('run', '-s', 'hosts'))![0]).mcpServers['my-server']
})
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

test('the project passes its own type check, which catches a fault in server.ts', async () => {
  await npm('run', 'check')
  onTestFinished(() => writeFileSync(join(project, 'server.ts'), CODE))
  writeFileSync(join(project, 'server.ts'), `${CODE}db.unguarded('')`)
  expect((await launch(['npm', 'run', 'check'], { cwd: project }).ended).stdout).toContain("'unguarded' does not exist")
})

test('a host calls its tools, on a database with the same data, roles and time limit', async () => {
  const { client, call, stderr } = await connect('')
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['query', 'readOnly'])
  const names = JSON.parse(await call('query', 'SELECT name FROM monsters ORDER BY monster_id'))
  expect(names).toEqual(dataset.monsters.map(({ name }) => ({ name })))
  expect(await call('query', 'DELETE FROM sightings')).toContain('read-only')
  expect(await call('readOnly', 'SELECT pg_sleep(60)')).toContain('was ended')
  expect(await call('readOnly', 'SELECT current_user')).toBe('[["reader"]]')
  expect(stderr()).toBe('Démarré\n')
})

test.each([
  ['demo-editor', [{ tenant: 'north' }]],
  ['demo-other-tenant', [{ tenant: 'south' }]],
  ['', []],
])('with MCP_TOKEN=%s, it sees the sightings of that tenant alone', async (token, rows) => {
  const { call } = await connect(token)
  expect(JSON.parse(await call('query', 'SELECT DISTINCT tenant FROM sightings'))).toEqual(rows)
})

test('it keeps console.log off stdout, and ends when stdin does', async () => {
  const { child, ended } = launch([host.command, ...host.args], { cwd: scratch })
  child.stdin.end()
  expect(await ended).toMatchObject({ status: 0, stdout: '', stderr: 'Démarré\n' })
})

test('the monster template runs there unchanged', async () => {
  onTestFinished(() => writeFileSync(join(project, 'server.ts'), CODE))
  writeFileSync(join(project, 'server.ts'), readFileSync('src/sandbox/templates/monster.ts'))
  await npm('run', 'check')
  const { client } = await connect('demo-viewer')
  const { name } = dataset.monsters[0]!
  const result = await client.callTool({ name: 'getMonsterByName', arguments: { name } })
  expect([result.isError, JSON.stringify(result)]).toEqual([undefined, expect.stringContaining(name)])
})
