import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { connectClient } from '../../src/host/clients.ts'
import { vite } from '../../src/cli/scripts/build.js'
import { V8_FLAGS } from '../setup/v8-flags.ts'

export const ROOT = join(import.meta.dirname, '../..')

/** A folder of its own, where no node_modules can make up for a gap in the bundle. */
function newBin() {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-playground-'))
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  const command = [process.execPath, ...V8_FLAGS, join(folder, 'dist-cli/main.js')]
  return { folder, command, remove: () => rmSync(folder, { recursive: true, force: true }) }
}

export async function buildBin() {
  const bin = newBin()
  await vite(['--config', 'src/cli/vite.config.ts', '--outDir', join(bin.folder, 'dist-cli')])
  return bin
}

/** A copy that a test file may change. Pass it `inject('bin')`. */
export function copyBin(built: string) {
  const bin = newBin()
  cpSync(built, bin.folder, { recursive: true })
  return bin
}

export function launch([program, ...args]: string[], { env = {}, cwd = tmpdir() } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, MCP_TOKEN: '', ...env } })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  child.stdin.on('error', () => {})
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }))
  const address = new Promise<string>((resolve) => {
    for (const input of [child.stdout, child.stderr])
      createInterface({ input }).on('line', (line) => {
        const [found] = /http:\/\/127\.0\.0\.1:\d+\/\w*/.exec(line) ?? []
        if (found) resolve(found)
      })
  })
  return {
    child,
    output,
    ended,
    address: () => Promise.race([address, ended.then(({ stderr }) => Promise.reject(new Error(stderr)))]),
    stop: (signal: NodeJS.Signals = 'SIGTERM') => (child.kill(signal), ended),
  }
}

/** A real client, joined to a new process of the bin. */
export async function connectBin(
  command: string[],
  { server, transport, revision, token = '', hooks = {}, flags = [], env = {} },
) {
  const [program, ...args] = [...command, 'serve', server, ...flags]
  if (transport === 'stdio') {
    const stdio = new StdioClientTransport({
      command: program,
      args,
      env: { MCP_TOKEN: token, ...env },
      stderr: 'pipe',
    })
    let log = ''
    stdio.stderr?.on('data', (text) => (log += text))
    const client = await connectClient(revision, stdio, hooks)
    return { client, pid: stdio.pid, log: () => log, close: () => client.close() }
  }
  const running = launch([program, ...args, '--http', '0'], { env })
  const client = await connectUrl(await running.address(), { revision, token, hooks }).catch((error) =>
    running.stop().then(() => Promise.reject(error)),
  )
  const close = () => client.close().finally(running.stop)
  return { client, pid: running.child.pid, log: () => running.output.stderr, close }
}

export function connectUrl(url: string, { revision, token = '', hooks = {} }) {
  const headers: HeadersInit = token ? { Authorization: `Bearer ${token}` } : {}
  const http = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    // Node's fetch leaves a listener on the transport's one signal until it is collected, and warns after 1,500.
    fetch: (to, init) => fetch(to, { ...init, signal: init?.signal && AbortSignal.any([init.signal]) }),
  })
  return connectClient(revision, http, hooks)
}

export const jsonLines = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))

/** A request in the 2026-07-28 revision, which needs no handshake. */
export function frame(id: number, method: string, params = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  }
  return JSON.stringify({ jsonrpc: '2.0', id, method, params: { ...params, _meta } })
}

export const BIN_WIRINGS = ['stdio', 'http'].flatMap((transport) =>
  ['2026-07-28', '2025-11-25'].map((revision) => ({ transport, revision })),
)
