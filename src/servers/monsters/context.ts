import type { CallToolResult, ServerContext, ToolAnnotations } from '@modelcontextprotocol/server'
import type { Database } from '../../db/database.ts'
import type { Bestiary } from './bestiary.ts'
import type { Tickets } from './tickets.ts'

/** What every tool is registered with. */
export interface Context {
  bestiary: Bestiary
  /** The database for one request: bound to the caller's tenant, traced, and cancelled with the call. */
  dbFor: (ctx: ServerContext) => Database
  tickets: Tickets
}

export const READS: ToolAnnotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false }

/** The text repeats `structuredContent`, for hosts that read only content blocks. */
export const answer = (body: Record<string, unknown>, policy: string[] = []): CallToolResult => {
  const structuredContent = policy.length > 0 ? { ...body, policy } : body
  return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent }
}

export const callerOf = (ctx: ServerContext) =>
  (ctx.http?.authInfo?.extra ?? {}) as { sub?: string; tenant?: string; email?: string }

export const scopeNote = (ctx: ServerContext) => `Scoped to the tenant "${callerOf(ctx).tenant}".`
