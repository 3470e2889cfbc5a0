import { once } from 'node:events'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterAll, expect, inject, test } from 'vitest'
import { copyBin, frame, launch } from './bin.ts'

const bin = copyBin(inject('bin'))
const server = launch([...bin.command, 'serve', 'monsters', '--http', '0', '--allow-origin', 'HTTPS://Example.org/'])
const url = await server.address()
afterAll(() => server.stop().finally(bin.remove))

const MCP = {
  accept: 'application/json, text/event-stream',
  'content-type': 'application/json',
  'mcp-protocol-version': '2026-07-28',
  'mcp-method': 'tools/list',
}

/** `fetch` would not send another Host. */
async function send(headers, { method = 'POST', body = frame(1, 'tools/list'), to = url } = {}) {
  const outgoing = request(to, { method, agent: false, headers: { ...MCP, ...headers } }).on('error', () => {})
  const [response] = await once(outgoing.end(method === 'POST' ? body : undefined), 'response')
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

test.each(['http://localhost:5173', 'http://127.0.0.1:4173', 'http://[::1]:80', 'https://example.org'])(
  'a page at %s may call it',
  async (origin) => {
    const { status, headers, body } = await send({ origin })
    expect([status, headers['access-control-allow-origin']]).toEqual([200, origin])
    expect(body).toContain('getMonsterByName')
  },
)

test.each(['null', 'http://example.org', 'https://example.org:8443', 'http://localhost.example.org'])(
  'a page at %s may not',
  async (origin) => {
    for (const method of ['POST', 'OPTIONS']) {
      const { status, headers } = await send({ origin }, { method })
      expect([status, headers['access-control-allow-origin']]).toEqual([403, undefined])
    }
  },
)

test('another Host is refused, even for an allowed origin', async () => {
  expect((await send({ host: 'example.org', origin: 'https://example.org' })).status).toBe(403)
})

test('a preflight allows the headers asked for and the private network', async () => {
  const asking = { 'access-control-request-headers': 'mcp-name', 'access-control-request-private-network': 'true' }
  expect(await send({ origin: 'https://example.org', ...asking }, { method: 'OPTIONS' })).toMatchObject({
    status: 204,
    headers: { 'access-control-allow-headers': 'mcp-name', 'access-control-allow-private-network': 'true' },
  })
})

test('a wrong token gets a 401 that a page can read', async () => {
  const { status, headers } = await send({ origin: 'https://example.org', authorization: 'Bearer wrong' })
  expect([status, headers['www-authenticate']]).toEqual([401, expect.stringContaining('invalid_token')])
  expect(headers['access-control-expose-headers']).toMatch(/Mcp-Session-Id.*WWW-Authenticate/)
})

test('a body over the limit is refused, whether or not its length is given', async () => {
  const body = frame(1, 'tools/list', { padding: 'x'.repeat(1_000_000) })
  expect((await send({ connection: 'keep-alive' }, { body })).status).toBe(413)
  expect((await send({ connection: 'keep-alive', 'transfer-encoding': 'chunked' }, { body })).status).toBe(413)
})

test('broken JSON and other paths are refused', async () => {
  expect((await send({}, { body: '{' })).status).toBe(400)
  expect((await send({}, { to: `${url}/other` })).status).toBe(404)
})

test.each([
  [401, { authorization: 'Bearer wrong' }],
  [403, { origin: 'https://other.example' }],
  [415, { 'content-type': 'text/plain' }],
  [404, { 'mcp-protocol-version': '2025-11-25', 'mcp-session-id': 'gone' }, '{"jsonrpc":"2.0","id":1,"method":"ping"}'],
  [400, { 'mcp-protocol-version': '2025-11-25' }, '{"jsonrpc":"2.0","id":1,"method":"ping"}'],
  [400, {}, '['.repeat(4_000)],
  [400, {}, '{', -32700],
])(
  'refusal %# has the status %i, no id, and a code of the specification',
  async (status, headers, body?, code = -32600) => {
    const response = await send(headers, { body })
    expect([response.status, JSON.parse(response.body)]).toEqual([
      status,
      { jsonrpc: '2.0', error: { code, message: expect.any(String) } },
    ])
  },
)
