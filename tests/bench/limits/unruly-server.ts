import { Readable } from 'node:stream'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { listen } from '../../../src/cli/site.ts'

const QUIET_MS = 1_500
const event = (message) => `data: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`
const LIST_CHANGED = event({ method: 'notifications/tools/list_changed' })

/** Seven definitions, each with 16 required properties of the next: 16⁷ fields, in 4 kB. */
function chainedSchema() {
  const names = [...'abcdefghijklmnop']
  const level = (depth) => {
    const child = depth < 6 ? { $ref: `#/$defs/d${depth + 1}` } : { type: 'string' }
    return { type: 'object', required: names, properties: Object.fromEntries(names.map((name) => [name, child])) }
  }
  const $defs = Object.fromEntries(Array.from({ length: 7 }, (_, depth) => [`d${depth}`, level(depth)]))
  return { type: 'object', required: ['trunk'], properties: { trunk: { $ref: '#/$defs/d0' } }, $defs }
}

const TOOLS = [
  ...['hello', 'endless', 'burst', 'restless'].map((name) => ({ name, inputSchema: { type: 'object' } })),
  { name: 'tree', inputSchema: chainedSchema() },
]

function* endlessReply(id) {
  yield `data: {"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":{"content":[{"type":"text","text":"`
  for (;;) yield 'x'.repeat(65_536)
}

/** A 2025-11-25 server on loopback with one good tool, `hello`, and one for each way to flood a host. */
export async function unrulyServer() {
  let [restless, lastList] = [false, 0]
  let noteHangUp
  const hungUp = new Promise<void>((resolve) => (noteHangUp = resolve))

  const site = await listen(async (request, response) => {
    for (const name of ['Origin', 'Methods', 'Headers']) response.setHeader(`Access-Control-Allow-${name}`, '*')
    if (request.method !== 'POST') return void response.writeHead(request.method === 'OPTIONS' ? 204 : 405).end()
    const { id, method, params } = (await json(request)) as any
    if (id === undefined) return void response.writeHead(202).end()

    response.setHeader('Content-Type', 'text/event-stream')
    const answer = (result, before = '') => void response.end(before + event({ id, result }))
    if (method === 'initialize') {
      const capabilities = { tools: { listChanged: true } }
      return answer({ protocolVersion: '2025-11-25', capabilities, serverInfo: { name: 'unruly', version: '1' } })
    }
    if (method === 'tools/list') {
      lastList = performance.now()
      return answer({ tools: TOOLS }, restless ? LIST_CHANGED : '')
    }
    if (method !== 'tools/call') return void response.end(event({ id, error: { code: -32601, message: 'Unknown' } }))
    if (params.name === 'endless') return void Readable.from(endlessReply(id)).pipe(response.on('close', noteHangUp))
    restless ||= params.name === 'restless'
    const changes = { burst: 2_000, restless: 1 }[params.name] ?? 0
    answer({ content: [{ type: 'text', text: `Answered ${params.name}` }] }, LIST_CHANGED.repeat(changes))
  })

  /** Waits until the host has stopped listing tools, and returns the time of its last request. */
  async function lastListAt() {
    do await sleep(QUIET_MS)
    while (performance.now() - lastList < QUIET_MS)
    return lastList
  }
  return { ...site, hungUp, lastListAt }
}
