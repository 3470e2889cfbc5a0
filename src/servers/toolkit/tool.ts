import type { InputRequiredResult, ServerContext, ToolAnnotations } from '@modelcontextprotocol/server'
import type { z } from 'zod'
import type { Database } from '../../db/database.ts'

export const ROLES = ['guest', 'viewer', 'editor', 'admin'] as const
export type Role = (typeof ROLES)[number]

export interface Caller {
  id: string
  role: Role
  tenant?: string
  email?: string
}

export const GUEST: Caller = { id: 'guest', role: 'guest' }

/** A suggested call, with complete arguments. */
export interface NextCall {
  tool: string
  arguments: Record<string, unknown>
  why: string
}

export interface Refusal {
  is: 'refusal'
  code: string
  message: string
  next?: NextCall[]
  retryAfterMs?: number
}

export type Outcome<Body = Record<string, unknown>> =
  { is: 'answer'; body: Body } | Refusal | { is: 'question'; question: InputRequiredResult }

export const answer = <Body>(body: Body): Outcome<Body> => ({ is: 'answer', body })

/** An expected failure is a value that names the next step. Only bugs throw. */
export const refuse = (code: string, message: string, more?: Pick<Refusal, 'next' | 'retryAfterMs'>): Refusal => ({
  is: 'refusal',
  code,
  message,
  ...more,
})

/** What a tool's `run` gets after the guards have run. */
export interface ToolContext {
  db: Database
  caller: Caller
  /** Sentences for the caller about what was scoped, masked or cut. */
  policy: string[]
  request: ServerContext['mcpReq']
  /** Tells the caller how far along the work is, if it asked to be told. */
  progress: (progress: number, total: number | undefined, message: string) => void
}

export interface Tool<Input extends z.ZodType = z.ZodType, Output extends z.ZodObject = z.ZodObject> {
  name: string
  title?: string
  description: string
  input: Input
  output?: Output
  annotations?: ToolAnnotations
  /** The lowest role that may call it. Without one, a guest may. */
  role?: Role
  /** A tighter rate limit, for a tool that is costly to run. */
  perMinute?: number
  examples?: { label: string; arguments: Record<string, unknown> }[]
  run(args: z.output<Input>, context: ToolContext): Outcome<z.output<Output>> | Promise<Outcome<z.output<Output>>>
}

/** Gives `run` its types from the schemas. */
export const defineTool = <Input extends z.ZodType, Output extends z.ZodObject>(tool: Tool<Input, Output>): Tool => tool

export const READS: ToolAnnotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false }
