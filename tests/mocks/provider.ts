import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import type { Provider } from '../../src/host/live/providers.ts'
import { anthropic } from './anthropic.ts'
import type { Seen } from './format.ts'
import { openai } from './openai.ts'
import { openaiResponses } from './openai-responses.ts'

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

export const answering = (answer, text?: string): Reply => ({
  text,
  calls: [{ name: 'final_answer', args: { answer } }],
})

/** Answers any question, on any server, with one call and then the start of its result. */
export const callThenAnswer: Script = ({ tools, results }) => {
  if (results.length > 0) return answering('mock', `The tool said: ${results[0].slice(0, 200)}`)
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
  { origins, contextLength = 100_000 }: { origins?: string[]; contextLength?: number } = {},
) {
  const format = { anthropic, openai: openaiResponses }[provider as string] ?? openai(provider)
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

  /** The routes besides the model's stream. Ollama's count four characters as a token. */
  async function otherRoute(request): Promise<[number, unknown] | undefined> {
    const [path] = request.url.split('?')
    if (path === '/v1/models')
      return provider === 'ollama' || format.keyOf(request.headers) === KEY
        ? [200, { data: ['mock', 'large'].map((id) => ({ id: provider === 'gemini' ? `models/${id}` : id })) }]
        : [401, format.error('Incorrect API key')]
    if (provider !== 'ollama') return undefined
    if (path === '/api/ps') return [200, { models: [{ name: 'mock:latest', context_length: contextLength }] }]
    if (path !== '/api/chat') return undefined
    const { truncate, tools, messages }: any = await json(request)
    if (messages.some(({ tool_calls }) => typeof tool_calls?.[0].function.arguments === 'string'))
      return [400, { error: 'cannot unmarshal string' }]
    return truncate === false && JSON.stringify([tools, messages]).length / 4 > contextLength
      ? [400, { error: 'the input length exceeds the context length' }]
      : [200, { done: true }]
  }

  const server = createServer(async (request, response) => {
    const { headers, method, url } = request
    if (headers.origin) {
      if (origins && !origins.includes(headers.origin)) return void response.writeHead(403).end()
      response.setHeader('access-control-allow-origin', headers.origin)
      response.setHeader('access-control-allow-headers', ALLOWED_HEADERS)
    }
    if (method === 'OPTIONS') return void response.writeHead(204).end()
    const other = await otherRoute(request)
    if (other) return void response.writeHead(other[0]).end(JSON.stringify(other[1]))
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
