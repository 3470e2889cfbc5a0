// For tools/list. Zod names the JSON Schema dialect in every schema. It is MCP's default, so that only costs tokens.
import type { ListToolsResult, Server } from '@modelcontextprotocol/server'

export const compactSchemas: Parameters<Server['use']>[1] = async (request, ctx, next) => {
  const list = (await next(request, ctx)) as ListToolsResult
  const tools = list.tools.map((tool) => ({
    ...tool,
    inputSchema: compact(tool.inputSchema),
    outputSchema: tool.outputSchema && compact(tool.outputSchema),
  }))
  return { ...list, tools }
}

const compact = ({ $schema: _dialect, ...schema }: Record<string, unknown>) => schema
