// A stdio server that can break any rule. Its first argument names a way to misbehave.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'

const [mode] = process.argv.slice(2)
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))
const said = (text) => ({ content: [{ type: 'text', text }] })

if (mode === 'crash') {
  console.error('DATABASE_URL is \x1b[2Jnot set')
  process.exit(3)
}
if (mode === 'stubborn') {
  const stay = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)"
  const helper = spawn(process.execPath, ['-e', stay], { stdio: 'inherit' })
  process.on('SIGTERM', () => {})
  console.error(`pids ${process.pid} ${helper.pid}`)
}
console.log('Listening on stdio')

const TOOLS = {
  get_env: () => said(JSON.stringify({ env: process.env, argv: process.argv.slice(2) })),
  get_escape: () => ({ ...said('\x1b[2J\x9b2J\u202Egone'), isError: true }),
  get_long_id: (id) =>
    console.log(`{"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":{"id":9007199254740993}}}`),
  get_nothing() {},
  get_exit: () => process.exit(4),
}
const tools = Object.keys(TOOLS).map((name) => ({
  name,
  inputSchema: { type: 'object' },
  annotations: { readOnlyHint: true },
}))
const capabilities = { tools: {} }
const modern = mode === 'modern' && { resultType: 'complete', ttlMs: 0, cacheScope: 'private' }

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  if (id === undefined || mode === 'stubborn') return
  if (method === 'initialize' && modern) return send({ id, error: { code: -32601, message: 'Method not found' } })
  const result = {
    initialize: () => ({ protocolVersion: '2025-06-18', capabilities, serverInfo: { name: 'mock', version: '1' } }),
    'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities }),
    'tools/list': () => ({ tools }),
    'tools/call': () => TOOLS[params.name](id),
  }[method]()
  if (result) send({ id, result: { ...modern, ...result } })
})
