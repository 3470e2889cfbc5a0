// Each guard is copied alone into an empty folder, and guards a plain SDK server that a real client calls.
import { copyFile, mkdtemp, readdir, readFile, rm, symlink } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer } from '@modelcontextprotocol/server'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'

const FOLDER = 'src/servers/middleware'
const METHODS = ['tools/call', 'tools/list', 'resources/read', 'prompts/get']
const NOTE = { uri: 'note://a/b' }

async function copied(file) {
  const project = await mkdtemp(join(tmpdir(), 'guard-'))
  onTestFinished(() => rm(project, { recursive: true }))
  await symlink(resolve('node_modules'), join(project, 'node_modules'), 'junction')
  await copyFile(join(FOLDER, `${file}.ts`), join(project, 'guard.ts'))
  return import(join(project, 'guard.ts'))
}

const text = (value) => ({ content: [{ type: 'text' as const, text: String(value) }] })
const as =
  (sub, scopes = [], tenant?) =>
  (request, ctx, next) =>
    next(
      request,
      Object.assign(ctx, { http: { authInfo: { token: sub, clientId: 'app', scopes, extra: { sub, tenant } } } }),
    )

async function serve(guardsOf, run: any = () => text('ok'), outputSchema?) {
  const server = new McpServer({ name: 'plain', version: '1' })
  const inputSchema = z.strictObject({ n: z.number().optional(), idempotencyKey: z.string().optional() })
  const go = server.registerTool('go', { inputSchema, outputSchema }, run)
  server.registerResource('note', NOTE.uri, {}, async (uri, ctx) => ({
    contents: [{ ...NOTE, text: (await run({}, ctx)).content[0].text }],
  }))
  server.registerPrompt('hello', {}, () => ({ messages: [] }))
  for (const guard of guardsOf({ go })) for (const method of METHODS) server.server.use(method, guard)

  const [near, far] = InMemoryTransport.createLinkedPair() as any
  const client = new Client({ name: 'test', version: '1' })
  await Promise.all([server.connect(far), client.connect(near)])
  onTestFinished(() => client.close())
  const call = async (args = {}, name = 'go') =>
    ((await client.callTool({ name, arguments: args })) as any).content[0].text
  return { client, call }
}

test('no guard imports anything but the SDK', async () => {
  for (const file of await readdir(FOLDER)) {
    const imports = (await readFile(join(FOLDER, file), 'utf8')).match(/(?<=(from |import\()')[^']+/g)
    expect(imports, file).toEqual(['@modelcontextprotocol/server'])
  }
})

test('authenticate asks an async verifier, and refuses a wrong or expired token everywhere', async () => {
  const { authenticate } = await copied('authenticate')
  const verify = async (token) =>
    token === 'wrong' ? undefined : { token, clientId: 'app', scopes: [], expiresAt: token === 'old' ? 1 : undefined }
  const who = (_, ctx) => text(ctx.http?.authInfo?.token ?? 'guest')
  const connect = (token?) => serve(() => [authenticate(verify, token)], who)
  expect(await (await connect('good')).call()).toBe('good')
  expect(await (await connect()).call()).toBe('guest')
  for (const { call, client } of [await connect('wrong'), await connect('old')]) {
    expect(await call()).toMatch(/^unauthenticated/)
    await expect(client.readResource(NOTE)).rejects.toThrow('unauthenticated')
    await expect(client.getPrompt({ name: 'hello' })).rejects.toThrow('unauthenticated')
  }
})

test('authorize hides and refuses what needs a role', async () => {
  const guard = (await copied('authorize')).authorize({ go: 'editor', hello: 'editor', [NOTE.uri]: 'editor' })
  const { call, client } = await serve(() => [as('ann', ['viewer']), guard])
  expect((await client.listTools()).tools).toEqual([])
  expect(await call()).toMatch(/^forbidden: go needs the role editor/)
  for (const uri of [NOTE.uri, 'NOTE://a/x/../b'])
    await expect(client.readResource({ uri })).rejects.toThrow('forbidden')
  await expect(client.getPrompt({ name: 'hello' })).rejects.toThrow('forbidden')
  const editor = await serve(() => [as('bo', ['editor']), guard])
  expect((await editor.client.listTools()).tools).toHaveLength(1)
  expect(await editor.call()).toBe('ok')
})

test('rateLimit counts invalid calls and reads in an async store, and tells guests that they share', async () => {
  const { rateLimit, memoryRateStore } = await copied('rate-limit')
  const memory = memoryRateStore()
  const guard = rateLimit({ perMinute: 2, store: { take: async (...args) => memory.take(...args) }, now: () => 0 })
  const { call, client } = await serve(() => [guard])
  await client.listTools()
  expect(await call({ n: 'x' })).toMatch(/validation/)
  await client.readResource(NOTE)
  expect(await (await serve(() => [guard])).call()).toMatch(/guests share one budget.*60 s/)
  await expect(client.readResource(NOTE)).rejects.toThrow('rate_limited')
  expect(await (await serve(() => [as('ann'), guard])).call()).toBe('ok')
})

test('idempotent runs once for each user and key, also in two processes with one async store', async () => {
  const { idempotent, memoryKeyStore } = await copied('idempotent')
  const memory = memoryKeyStore()
  const store = { ...memory, claim: async (...args) => memory.claim(...args) }
  let runs = 0
  const start = (user) =>
    serve(
      () => [as(user), idempotent({ store })],
      () => text(++runs),
    )
  const [one, two, other] = [await start('ann'), await start('ann'), await start('bo')]
  const args = { n: 1, idempotencyKey: 'k' }
  expect(await Promise.all([one.call(args), one.call(args)])).toEqual(['1', '1'])
  expect(await two.call({ idempotencyKey: ' k', n: 1 })).toBe('1')
  expect(await two.call({ ...args, n: 2 })).toMatch(/^conflict/)
  expect(await other.call(args)).toBe('2')
})

test('hideErrors hides what is thrown, and passes the errors that are meant for the caller', async () => {
  const { hideErrors } = await copied('hide-errors')
  const run = ({ n }) => (n ? { ...text('No such owl.'), isError: true } : Promise.reject(new Error('table owls')))
  const { call, client } = await serve((tools) => [hideErrors(tools)], run)
  expect(await call()).toMatch(/^internal(?!.*owls)/)
  await expect(client.readResource(NOTE)).rejects.toThrow(/internal(?!.*owls)/)
  expect(await call({ n: 1 })).toBe('No such owl.')
  expect(await call({ n: 'x' })).toMatch(/expected number/)
  await expect(call({}, 'nope')).rejects.toThrow('not found')
})

test('redact cleans text, JSON in text and resources', async () => {
  const { redact } = await copied('redact')
  const { call, client } = await serve(
    () => [redact()],
    () => text(JSON.stringify({ note: 'hi\nann@example.org', password: 'p' })),
  )
  const clean = JSON.stringify({ note: 'hi\na***@example.org' })
  expect(await call()).toBe(clean)
  expect((await client.readResource(NOTE)).contents).toMatchObject([{ text: clean }])
})

test('validate names a bad argument, and stops a result that redaction broke', async () => {
  const [{ validate }, { redact }] = [await copied('validate'), await copied('redact')]
  const run = () => ({ content: [], structuredContent: { secret: 's' } })
  const { call } = await serve((tools) => [validate(tools), redact()], run, z.object({ secret: z.string() }))
  expect(await call({ m: 1 })).toBe('invalid_arguments: Unknown argument: m. This tool takes n, idempotencyKey.')
  await expect(call()).rejects.toThrow(/does not fit the tool's output schema. secret/)
})

test("scopeToTenant binds the caller's tenant, and none for a guest", async () => {
  const { scopeToTenant, scopedDb } = await copied('scope-to-tenant')
  const guard = scopeToTenant((tenant) => `rows of ${tenant ?? 'nobody'}`)
  const run = (_, ctx) => text(scopedDb(ctx))
  expect(await (await serve(() => [as('ann', [], 'east'), guard], run)).call()).toBe('rows of east')
  expect(await (await serve(() => [guard], run)).call()).toBe('rows of nobody')
})

test('logCalls logs invalid calls, unknown tools, reads and prompts', async () => {
  const { logCalls } = await copied('log-calls')
  const log = []
  const { call, client } = await serve(() => [logCalls((entry) => log.push(entry)), as('ann')])
  await client.listTools()
  await call({ reason: 'for bo@example.org' })
  await expect(call({}, 'nope')).rejects.toThrow('not found')
  await client.readResource(NOTE)
  await client.getPrompt({ name: 'hello' })
  expect(log).toMatchObject([
    {
      tool: 'go',
      errorCode: 'invalid_arguments',
      reason: 'for b***@example.org',
      userId: expect.stringMatching(/^u_/),
    },
    { tool: 'nope', errorCode: 'unknown_tool' },
    { tool: NOTE.uri, ok: true },
    { tool: 'hello', ok: true },
  ])
})

test('compactSchemas drops the dialect and nothing else', async () => {
  const { compactSchemas } = await copied('compact-schemas')
  const schemaWith = async (...guards) => (await (await serve(() => guards)).client.listTools()).tools[0].inputSchema
  const { $schema, ...rest } = await schemaWith()
  expect($schema).toBeDefined()
  expect(await schemaWith(compactSchemas)).toEqual(rest)
})
