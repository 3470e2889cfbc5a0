import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { connectUrl } from './remote.ts'

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'reference-servers-')))
afterAll(() => rmSync(scratch, { recursive: true }))

/** These servers speak only stdio, so their messages are passed to and from HTTP on loopback. */
async function connectReference(name: string, { args = [], env = {} } = {}) {
  const main = join(import.meta.dirname, `../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`)
  const stdio = new StdioClientTransport({ command: process.execPath, args: [main, ...args], env, stderr: 'ignore' })
  const web = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID })
  web.onmessage = (message) => void stdio.send(message)
  stdio.onmessage = (message) => void web.send(message)
  const http = createServer((request, response) => void web.handleRequest(request, response))
  await Promise.all([stdio.start(), once(http.listen(0, '127.0.0.1'), 'listening')])
  onTestFinished(async () => {
    http.close()
    await stdio.close()
  })

  const host = await connectUrl(`127.0.0.1:${(http.address() as any).port}/mcp`)
  expect(await host.list()).toMatchObject({ problems: [] })
  async function succeed(tool, args = {}) {
    const { result, warnings } = await host.call(tool, args)
    expect([result.isError, warnings]).toEqual([undefined, []])
    return result.structuredContent
  }
  return { ...host, succeed }
}

test('the filesystem server writes and reads a file, and reports one that is missing', async () => {
  const files = await connectReference('filesystem', { args: [scratch] })
  const [path, content] = [join(scratch, 'née.txt'), 'one\r\ntwo 🦉\n']
  await files.succeed('write_file', { path, content })
  expect(readFileSync(path, 'utf8')).toBe(content)
  expect(await files.succeed('read_text_file', { path })).toEqual({ content })
  expect((await files.succeed('list_directory', { path: scratch })).content).toContain('née.txt')
  expect(await files.call('read_text_file', { path: join(scratch, 'none') })).toMatchObject({
    result: { isError: true },
    warnings: [],
  })
})

test('the memory server finds what it was told', async () => {
  const memory = await connectReference('memory', { env: { MEMORY_FILE_PATH: join(scratch, 'memory.jsonl') } })
  const entities = [{ name: 'Owl', entityType: 'bird', observations: ['Hunts at night'] }]
  await memory.succeed('create_entities', { entities })
  expect(await memory.succeed('search_nodes', { query: 'night' })).toMatchObject({ entities })
})

test('the sequential-thinking server keeps its history between calls', async () => {
  const thinking = await connectReference('sequential-thinking')
  for (const thoughtNumber of [1, 2]) {
    const args = { thought: 'Hm.', thoughtNumber, totalThoughts: 2, nextThoughtNeeded: thoughtNumber < 2 }
    expect(await thinking.succeed('sequentialthinking', args)).toMatchObject({ thoughtHistoryLength: thoughtNumber })
  }
})
