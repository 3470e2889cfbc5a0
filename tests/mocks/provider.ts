import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import type { Provider } from '../../src/host/live/providers.ts'
import { anthropic } from './anthropic.ts'
import type { Seen } from './format.ts'
import { openai } from './openai.ts'

export const KEY = 'sk-mock-4f9a1c7e2b'
export const USAGE = { input: 120, cached: 100, output: 7 }

interface Reply {
  text?: string
  /** A string for `args` goes out as it is, JSON or not. */
  calls?: { name: string; args: unknown }[]
  finish?: 'length' | 'filter'
  usage?: typeof USAGE | null
  /** Instead of the stream's end: a lost connection, a clean close, silence, or an error event with `message`. */
  breaks?: 'drop' | 'close' | 'hang' | 'error'
  /** Answers with this status and `message` instead of a stream. */
  status?: number
  message?: string
  headers?: Record<string, string>
}
type Script = (seen: Seen) => Reply | Promise<Reply>

const CALLS = [
  { name: 'query', args: { sql: 'SELECT count(*) FROM monsters' } },
  { name: 'getMonsters', args: {} },
  { name: 'getWeather', args: { city: 'Brest' } },
]

/** Answers any question, on any server, with one call and then the start of its result. */
export const callThenAnswer: Script = ({ tools, results }) => {
  if (results.length > 0) return { text: `The tool said: ${results[0].slice(0, 200)}\nANSWER: mock` }
  const known = CALLS.find((call) => tools.some(({ name }) => name === call.name))
  const { name } = tools.find(({ schema }) => !schema.required?.length) ?? tools[0]
  return { text: 'Let me look.', calls: [known ?? { name, args: {} }] }
}

/** Gives these replies in order, and the last one from then on. */
export const inOrder =
  (...replies: Reply[]): Script =>
  () =>
    replies.length > 1 ? replies.shift() : replies[0]

const ALLOWED_HEADERS =
  'authorization, content-type, x-api-key, anthropic-version, anthropic-beta, anthropic-dangerous-direct-browser-access'
const frame = (data) =>
  `${data.type ? `event: ${data.type}\n` : ''}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`

/** A provider on loopback. All but Ollama want `KEY`. `origins` limits the pages allowed, as OLLAMA_ORIGINS does. */
export async function startProvider(
  provider: Provider,
  script = callThenAnswer,
  { origins }: { origins?: string[] } = {},
) {
  const format = provider === 'anthropic' ? anthropic : openai(provider)
  const requests: { headers: any; body: any; closed: boolean }[] = []

  async function decide({ headers, body }): Promise<Reply> {
    const key = format.keyOf(headers)
    if (provider !== 'ollama' && key !== KEY)
      return { status: provider === 'gemini' ? 400 : 401, message: `Incorrect API key provided: ${key}` }
    const seen = format.read(body)
    const names = seen.tools.map(({ name }) => name)
    if (names.some((name) => !/^[\w-]{1,64}$/.test(name)) || new Set(names).size < names.length)
      return { status: 400, message: 'Tool names must be unique and match ^[a-zA-Z0-9_-]{1,64}$' }
    const message = format.fault(body, headers)
    return message ? { status: 400, message } : script(seen)
  }

  const server = createServer(async (request, response) => {
    const { headers, method, url } = request
    if (headers.origin) {
      if (origins && !origins.includes(headers.origin)) return void response.writeHead(403).end()
      response.setHeader('access-control-allow-origin', headers.origin)
      response.setHeader('access-control-allow-headers', ALLOWED_HEADERS)
    }
    if (method === 'OPTIONS') return void response.writeHead(204).end()
    if (method !== 'POST' || url !== format.path) return void response.writeHead(404).end('404 page not found')

    const record = { headers, body: await json(request), closed: false }
    const number = requests.push(record)
    response.on('close', () => (record.closed = true))
    const reply = await decide(record)
    if (reply.status) {
      const error = format.error(reply.message ?? '')
      response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers })
      return void response.end(JSON.stringify(provider === 'gemini' ? [error] : error))
    }
    const calls = (reply.calls ?? []).map(({ name, args }, at) => ({
      id: `call_${number}_${at}`,
      name,
      json: typeof args === 'string' ? args : JSON.stringify(args),
    }))
    const { body, end } = format.stream({ usage: USAGE, ...reply, calls }, record.body)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    await new Promise((written) => response.write(body.map(frame).join(''), written))
    if (reply.breaks === 'drop') response.destroy()
    else if (reply.breaks === 'close') response.end()
    else if (reply.breaks === 'error') response.write(frame(format.error(reply.message)))
    else if (!reply.breaks) response.end(end.map(frame).join(''))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    baseUrl: `http://127.0.0.1:${(server.address() as any).port}/v1`,
    requests,
    async close() {
      server.closeAllConnections()
      await new Promise((closed) => server.close(closed))
    },
  }
}
