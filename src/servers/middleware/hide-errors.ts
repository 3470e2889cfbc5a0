// An exception can reveal tables, columns and values. The caller gets a generic message, and `ctx.cause` keeps the
// real one for the log.
import {
  ProtocolError,
  ProtocolErrorCode,
  type CallToolResult,
  type RegisteredTool,
  type Server,
} from '@modelcontextprotocol/server'

type Middleware = Parameters<Server['use']>[1]

const ERROR = 'mcp-playground/error'
const TEXTS = {
  internal: 'internal: The server could not finish this call. Your arguments were fine; the cause is in its log.',
  busy: 'busy: The database has too much waiting. Try again in a few seconds.',
}
type Code = keyof typeof TEXTS

/** A full queue is no bug and no secret, and the caller needs to know that a retry can work. */
const isBusy = (error: unknown) => error instanceof Error && 'kind' in error && error.kind === 'busy'

const refusal = (code: Code): CallToolResult => ({
  isError: true,
  content: [{ type: 'text', text: TEXTS[code] }],
  _meta: { [ERROR]: { code } },
})

/**
 * The SDK turns a handler's throw into an error result before any middleware sees it. So every error result is hidden,
 * unless it has a code or one of `tools` returned it. `tools` holds what `registerTool` returned, by name.
 */
export function hideErrors(tools: Record<string, RegisteredTool> = {}): Middleware {
  for (const tool of Object.values(tools)) markReturnedErrors(tool)

  return async (request, ctx, next) => {
    let cause: string
    let code: Code = 'internal'
    try {
      const result = await next(request, ctx)
      if (!result.isError || result._meta?.[ERROR]) return result
      cause = (result as CallToolResult).content.map((block) => (block.type === 'text' ? block.text : '')).join('\n')
      if (cause.startsWith('Input validation error')) return result
    } catch (error) {
      // A protocol error, such as an unknown tool or resource, is meant for the caller.
      if (error instanceof ProtocolError) throw error
      if (isBusy(error)) code = 'busy'
      cause = error instanceof Error ? error.message : String(error)
    }
    Object.assign(ctx, { cause })
    if (request.method !== 'tools/call') throw new ProtocolError(ProtocolErrorCode.InternalError, TEXTS[code], { code })
    return refusal(code)
  }
}

function markReturnedErrors(tool: RegisteredTool) {
  const handler = tool.handler as (...args: unknown[]) => CallToolResult | Promise<CallToolResult>
  tool.update({
    async callback(...args: unknown[]) {
      try {
        const result = await handler(...args)
        return result.isError ? { ...result, _meta: { [ERROR]: { code: 'tool_error' }, ...result._meta } } : result
      } catch (error) {
        if (isBusy(error)) return refusal('busy')
        throw error
      }
    },
  })
}
