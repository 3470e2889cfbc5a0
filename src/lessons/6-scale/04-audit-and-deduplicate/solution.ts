import { Client } from '@modelcontextprotocol/client'
import { McpServer, type Result } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { log, logCalls, refuse, type Middleware } from './guards.ts'
import { transportTo } from './servers.ts'

const SERVERS = ['weather', 'expeditions']
// The names of the tools that only read. tools/list fills it.
const readOnly = new Set<string>()
// The calls that still wait for their answer.
const running = new Map<string, Promise<Result>>()

const share: Middleware = (request, ctx, next) => {
  const name = String(request.params?.name)
  const key = JSON.stringify([name, request.params?.arguments])

  if (!readOnly.has(name)) return next(request, ctx)
  const twin = running.get(key)
  if (twin) return twin

  const answer = next(request, ctx).finally(() => running.delete(key))
  running.set(key, answer)
  return answer
}

// A call passes these from left to right.
const GUARDS = [logCalls(log), share]

const clients = new Map<string, Promise<Client>>()

function clientOf(server: string) {
  if (!clients.has(server)) clients.set(server, connect(server))
  return clients.get(server)!
}

async function connect(server: string) {
  const client = new Client({ name: 'my-gateway', version: '1.0.0' }, { versionNegotiation: { mode: 'auto' } })
  await client.connect(transportTo(server))
  return client
}

async function toolsOf(server: string) {
  const { tools } = await (await clientOf(server)).listTools()
  return tools.map((tool) => {
    const name = `${server}_${tool.name}`
    if (tool.annotations?.readOnlyHint) readOnly.add(name)
    else readOnly.delete(name)
    return { ...tool, name }
  })
}

serveStdio(() => {
  const gateway = new McpServer({ name: 'my-gateway', version: '1.0.0' }, { capabilities: { tools: {} } })
  for (const guard of GUARDS) gateway.server.use('tools/call', guard)

  gateway.server.setRequestHandler('tools/list', async () => {
    const lists = SERVERS.map((server) => toolsOf(server).catch(() => []))
    return { tools: (await Promise.all(lists)).flat() }
  })
  gateway.server.setRequestHandler('tools/call', async ({ params }) => {
    const server = SERVERS.find((each) => params.name.startsWith(`${each}_`))
    if (!server) return refuse('not_found', `No server has ${params.name}.`)
    return (await clientOf(server)).callTool({
      name: params.name.slice(server.length + 1),
      arguments: params.arguments,
      _meta: { traceparent: params._meta?.traceparent },
    })
  })
  return gateway
})
