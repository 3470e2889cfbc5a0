import { Client } from '@modelcontextprotocol/client'
import type { CallToolRequestParams } from '@modelcontextprotocol/client'
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { refuse } from './guards.ts'
import { transportTo } from './servers.ts'

const SERVERS = ['weather', 'expeditions']

async function toolsOf(server: string) {
  const client = await clientOf(server)
  const { tools } = await client.listTools()
  // TODO: prefix each name, and survive a failure.
  return tools
}

async function route(name: string, call: Call) {
  // TODO: find the server, and call it.
  return refuse('not_found', `No server has ${name}.`)
}

type Call = Omit<CallToolRequestParams, 'name'>

// One client for each server, opened when it is first needed.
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

serveStdio(() => {
  const gateway = new McpServer({ name: 'my-gateway', version: '1.0.0' }, { capabilities: { tools: {} } })
  gateway.server.setRequestHandler('tools/list', async () => {
    const lists = await Promise.all(SERVERS.map(toolsOf))
    return { tools: lists.flat() }
  })
  gateway.server.setRequestHandler('tools/call', ({ params }) => {
    // The trace joins the two hops in Traffic.
    const _meta = { traceparent: params._meta?.traceparent }
    return route(params.name, { arguments: params.arguments, _meta })
  })
  return gateway
})
