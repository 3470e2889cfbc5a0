import type { RegisteredTool, ServerContext } from '@modelcontextprotocol/server'
import { hideErrors } from './middleware/hide-errors.ts'
import type { Middleware } from './trace.ts'

type Handler = (args: Record<string, unknown>, ctx: ServerContext) => ReturnType<Middleware>

/**
 * Runs a guard around the handler of each tool that may write, instead of around the request. In 2025-11-25, a request
 * stays open while the user answers a question, and the handler runs twice. A transaction must not span that wait.
 */
function guardHandlers(tools: Record<string, RegisteredTool>, guard: Middleware) {
  for (const [name, tool] of Object.entries(tools)) {
    if (!tool.inputSchema || tool.annotations?.readOnlyHint) continue
    const handler = tool.handler as Handler
    const callback: Handler = (args, ctx) =>
      guard(
        { jsonrpc: '2.0', id: ctx.mcpReq.id, method: 'tools/call', params: { name, arguments: args } },
        ctx,
        async () => handler(args, ctx),
      )
    tool.update({ callback: callback as Parameters<RegisteredTool['update']>[0]['callback'] })
  }
}

/** Moves `idempotent` around the handlers, for a key store whose key commits with the write. */
export function withKeysInTransaction(
  { idempotent, ...guards }: Record<string, Middleware>,
  tools: Record<string, RegisteredTool>,
) {
  guardHandlers(tools, idempotent!)
  // Made again, so that it also sees what the key store throws.
  return { ...guards, hideErrors: hideErrors(tools) }
}
