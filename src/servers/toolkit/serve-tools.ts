import {
  ProtocolError,
  ProtocolErrorCode,
  type CallToolResult,
  type McpServer,
  type Tool as ListedTool,
} from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Database } from '../../db/database.ts'
import { runGuarded, type Call, type Guards } from './guard.ts'
import { GUEST, refuse, type Refusal, type Tool } from './tool.ts'
import { createTrace, traced } from './trace.ts'

export interface Toolbox {
  tools: Tool[]
  guards: Guards
}

interface Options extends Toolbox {
  db?: Database
  token?: string
}

const missing = () => Promise.reject(new Error('serveTools was given no db.'))
const NO_DATABASE: Database = { query: missing, write: missing, readOnly: missing }

/**
 * Answers `tools/list` and `tools/call`. The SDK's `registerTool` turns away bad arguments and unknown names before
 * any handler runs, so they would escape the logs and the rate limit. Here every call goes through the guards.
 */
export function serveTools({ server }: McpServer, { tools, guards, db = NO_DATABASE, token }: Options) {
  server.registerCapabilities({ tools: {} })
  server.setRequestHandler('tools/list', () => ({ tools: tools.map(listed) }))

  server.setRequestHandler('tools/call', async ({ params }, { mcpReq: request, sessionId }) => {
    const tool = tools.find(({ name }) => name === params.name) ?? unknownTool(params.name)
    const trace = createTrace()
    const progressToken = request._meta?.progressToken
    const call: Call = {
      tool,
      args: params.arguments ?? {},
      token,
      caller: GUEST,
      db: traced(db, trace, { signal: request.signal, client: sessionId ?? token }),
      policy: [],
      request,
      trace,
      progress(progress, total, message) {
        if (progressToken === undefined) return
        const params = { progressToken, progress, total, message }
        // Ignore the failure if the caller has disconnected.
        request.notify({ method: 'notifications/progress', params }).catch(() => {})
      },
    }

    const outcome = await runGuarded(call, Object.entries(guards))
    if (outcome.is === 'question') return outcome.question
    if (outcome.is === 'answer')
      return success(call.policy.length ? { ...outcome.body, policy: call.policy } : outcome.body)
    if (outcome.code === 'unknown_tool') throw new ProtocolError(ProtocolErrorCode.InvalidParams, outcome.message)
    return failure(outcome)
  })
}

const unknownTool = (name: string): Tool => ({
  name: name.slice(0, 64),
  description: '',
  input: z.looseObject({}),
  run: () => refuse('unknown_tool', `There is no tool called ${name.slice(0, 64)}. tools/list gives the names.`),
})

function listed({ name, title, description, input, output, annotations, examples }: Tool): ListedTool {
  return {
    name,
    title,
    description,
    inputSchema: jsonSchema(input, 'input'),
    outputSchema: output && jsonSchema(output, 'output'),
    annotations,
    // Hosts show `_meta` to no model, so examples cost no tokens.
    _meta: examples && { 'mcp-playground/examples': examples },
  }
}

function jsonSchema(schema: z.ZodType, io: 'input' | 'output') {
  // 2020-12 is MCP's default dialect, so naming it would only add tokens.
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io })
  return rest as ListedTool['inputSchema']
}

// The text repeats the structured part, for hosts that read only content blocks.
const success = (body: Record<string, unknown>): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(body) }],
  structuredContent: body,
})

// A failure has no structuredContent, which would have to match the output schema.
const failure = ({ code, message, next, retryAfterMs }: Refusal): CallToolResult => ({
  isError: true,
  content: [{ type: 'text', text: `${code}: ${message}` }],
  _meta: { 'mcp-playground/error': { code, next, retryAfterMs } },
})
