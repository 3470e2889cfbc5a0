// One server in front of several. It merges their lists under prefixes, routes each call, and logs them all in one place.
import { ProtocolError as ServerError, type Client, type RequestOptions } from '@modelcontextprotocol/client'
import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type ResultTypeMap,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { authenticate, type Verifier } from '../middleware/authenticate.ts'
import { logCalls, type Observe } from '../middleware/log-calls.ts'
import { mask } from '../middleware/redact.ts'
import { traceContext } from '../middleware/trace-context.ts'
import { refuse, reportProgress } from '../results.ts'
import { VERSION, type ListName, type Service } from '../service.ts'
import { addGuards } from '../trace.ts'
import { createClients, type Connect } from './clients.ts'
import { prefixed, prefixedUri, split, withPrefixes } from './prefixes.ts'

type Routed = 'tools/call' | 'resources/read' | 'prompts/get' | 'completion/complete'

interface Options {
  /** Each name is also a prefix. */
  servers: string[]
  /** Takes only tokens that are meant for the gateway. */
  verify: Verifier
  /** Must send a credential of the gateway's own for that caller, and never the caller's token. */
  connect: Connect
  /** How long a server may take to connect, and then for each page of a list. */
  listMs?: number
  /** How long a call may go without an answer or progress. */
  callMs?: number
}

export function createGateway({ servers, verify, connect, listMs = 2_000, callMs = 60_000 }: Options): Service {
  const watchers = new Set<(list: ListName) => void>()
  const clientFor = createClients(connect, listMs, (list) => watchers.forEach((changed) => changed(list)))

  /** Asks all servers at once. One that fails or is slow is left out, and named in the result and in the log. */
  async function merge<Item>(
    { mcpReq, http }: ServerContext,
    observe: Observe,
    capability: ListName,
    list: (server: string, client: Client, params: { _meta: {} }, options: RequestOptions) => Promise<Item[]>,
  ) {
    const began = performance.now()
    const missing: string[] = []
    async function itemsOf(server: string) {
      try {
        const client = await clientFor(server, http?.authInfo)
        if (!client.getServerCapabilities()?.[capability]) return []
        return await list(server, client, { _meta: traceOf(mcpReq) }, { signal: mcpReq.signal, timeout: listMs })
      } catch (error) {
        mcpReq.signal.throwIfAborted()
        // Many servers with resources have no templates.
        if (error instanceof ServerError && error.code === ProtocolErrorCode.MethodNotFound) return []
        missing.push(server)
        const entry = { requestId: mcpReq.id, tool: `${mcpReq.method} of ${server}`, userId: 'gateway', spans: [] }
        const failure = { ok: false, errorCode: 'unavailable', cause: String(error) }
        observe({
          at: new Date().toISOString(),
          durationMs: Math.round(performance.now() - began),
          ...entry,
          ...failure,
        })
        return []
      }
    }
    const items = (await Promise.all(servers.map(itemsOf))).flat()
    return { items, ...(missing.length > 0 && { _meta: { 'mcp-playground/missing': missing.sort() } }) }
  }

  /** Sends one request on, with its answers to questions and its cancellation. Progress and questions come back. */
  async function forward<Method extends Routed>(ctx: ServerContext, server: string, method: Method, params: object) {
    const { _meta, inputResponses, requestState, signal } = ctx.mcpReq
    try {
      const client = await clientFor(server, ctx.http?.authInfo)
      const result = await client.request(
        { method, params: { ...params, inputResponses, requestState: requestState(), _meta: traceOf(ctx.mcpReq) } },
        {
          signal,
          onprogress: _meta?.progressToken === undefined ? undefined : (update) => reportProgress(ctx, update),
          // The SDK turns `input_required` into an elicitation for a caller that speaks 2025-11-25.
          allowInputRequired: true,
          timeout: callMs,
          resetTimeoutOnProgress: true,
        },
      )
      return withPrefixes(server, result) as ResultTypeMap[Method]
    } catch (error) {
      if (error instanceof ServerError) throw new ProtocolError(error.code, error.message, error.data)
      Object.assign(ctx, { cause: String(error) })
      const message = `The server ${server} gave no answer, though it may have done the work. Try again later, with the same idempotencyKey if the tool takes one.`
      if (method === 'tools/call') return refuse('unavailable', message) as ResultTypeMap[Method]
      throw new ProtocolError(ProtocolErrorCode.InternalError, message, { code: 'unavailable' })
    }
  }

  function byName(kind: 'Tool' | 'Prompt', name: string) {
    const route = split(name, '_')
    if (servers.includes(route.server) && route.own) return route
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `${kind} ${name.slice(0, 200)} not found`)
  }

  function byUri(uri: string) {
    const route = split(uri, '+')
    if (servers.includes(route.server) && route.own) return route
    throw new ResourceNotFoundError(uri.slice(0, 200))
  }

  function open({ token, observe }: Parameters<Service['open']>[0]) {
    const changing = { listChanged: true }
    const mcp = new McpServer(
      { name: 'gateway', title: 'Gateway', version: VERSION },
      {
        instructions: `Each name starts with its server: ${servers.map((name) => prefixed(name, '')).join(', ')}. Where a text names a tool without that prefix, add it.`,
        capabilities: { tools: changing, resources: changing, prompts: changing, completions: {} },
      },
    )
    const { server: gateway } = mcp

    gateway.setRequestHandler('tools/list', async (_, ctx) => {
      const { items, _meta } = await merge(ctx, observe, 'tools', async (server, client, ...request) =>
        (await client.listTools(...request)).tools.map((tool) => ({ ...tool, name: prefixed(server, tool.name) })),
      )
      return { tools: items, _meta }
    })
    gateway.setRequestHandler('prompts/list', async (_, ctx) => {
      const { items, _meta } = await merge(ctx, observe, 'prompts', async (server, client, ...request) =>
        (await client.listPrompts(...request)).prompts.map((each) => ({ ...each, name: prefixed(server, each.name) })),
      )
      return { prompts: items, _meta }
    })
    gateway.setRequestHandler('resources/list', async (_, ctx) => {
      const { items, _meta } = await merge(ctx, observe, 'resources', async (server, client, ...request) =>
        (await client.listResources(...request)).resources.map((each) => ({
          ...each,
          uri: prefixedUri(server, each.uri),
        })),
      )
      return { resources: items, _meta }
    })
    gateway.setRequestHandler('resources/templates/list', async (_, ctx) => {
      const { items, _meta } = await merge(ctx, observe, 'resources', async (server, client, ...request) => {
        const { resourceTemplates } = await client.listResourceTemplates(...request)
        return resourceTemplates.map((each) => ({ ...each, uriTemplate: prefixedUri(server, each.uriTemplate) }))
      })
      return { resourceTemplates: items, _meta }
    })

    gateway.setRequestHandler('tools/call', ({ params }, ctx) => {
      const { server, own } = byName('Tool', params.name)
      return forward(ctx, server, 'tools/call', { name: own, arguments: params.arguments })
    })
    gateway.setRequestHandler('prompts/get', ({ params }, ctx) => {
      const { server, own } = byName('Prompt', params.name)
      return forward(ctx, server, 'prompts/get', { name: own, arguments: params.arguments })
    })
    gateway.setRequestHandler('resources/read', ({ params }, ctx) => {
      const { server, own } = byUri(params.uri)
      return forward(ctx, server, 'resources/read', { uri: own })
    })
    gateway.setRequestHandler('completion/complete', ({ params: { ref, argument, context } }, ctx) => {
      const { server, own } = ref.type === 'ref/prompt' ? byName('Prompt', ref.name) : byUri(ref.uri)
      const ownRef = ref.type === 'ref/prompt' ? { ...ref, name: own } : { ...ref, uri: own }
      return forward(ctx, server, 'completion/complete', { ref: ownRef, argument, context })
    })

    // Every call to every server passes `logCalls` here, which makes its lines the one audit log.
    const caller = { traceContext, authenticate: authenticate(verify, token) }
    addGuards(mcp, { logCalls: logCalls(observe, mask), ...caller })
    for (const method of ['prompts/list', 'resources/list', 'resources/templates/list'])
      for (const guard of Object.values(caller)) gateway.use(method, guard)
    return mcp
  }

  return {
    open,
    verify,
    watchLists(changed) {
      watchers.add(changed)
      return () => void watchers.delete(changed)
    },
  }
}

/** Of the caller's `_meta`, only the trace goes on. The rest is about the first hop. */
const traceOf = ({ _meta }: ServerContext['mcpReq']) => ({
  traceparent: _meta?.traceparent,
  tracestate: _meta?.tracestate,
})
