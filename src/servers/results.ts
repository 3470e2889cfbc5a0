import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server'

/** A suggested call, with complete arguments. */
export interface NextCall {
  tool: string
  arguments: Record<string, unknown>
  why: string
}

/** An expected failure is a result that names the next step. Only bugs throw. */
export const refuse = (
  code: string,
  message: string,
  more?: { next?: NextCall[]; retryAfterMs?: number },
): CallToolResult => ({
  isError: true,
  content: [{ type: 'text', text: `${code}: ${message}` }],
  _meta: { 'mcp-playground/error': { code, ...more } },
})

/** Tells the caller how far along the work is, if it asked to be told. */
export function reportProgress(
  { mcpReq }: ServerContext,
  update: { progress: number; total?: number; message?: string },
) {
  const progressToken = mcpReq._meta?.progressToken
  if (progressToken === undefined) return
  // Ignore the failure if the caller has disconnected.
  mcpReq.notify({ method: 'notifications/progress', params: { progressToken, ...update } }).catch(() => {})
}
