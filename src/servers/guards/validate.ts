import { z } from 'zod'
import type { Guard } from '../toolkit/guard.ts'
import { refuse, type Tool } from '../toolkit/tool.ts'

/** Names each field at fault and what it allows, so that a model's second try is right. */
export const validate: Guard = (call, next) => {
  const parsed = call.tool.input.safeParse(call.args)
  if (!parsed.success)
    return refuse('invalid_arguments', parsed.error.issues.map((issue) => explain(issue, call.tool)).join(' '))
  call.args = parsed.data as Record<string, unknown>
  return next()
}

function explain(issue: z.core.$ZodIssue, { input }: Tool) {
  if (issue.code === 'unrecognized_keys' && issue.path.length === 0 && input instanceof z.ZodObject) {
    const unknown = issue.keys.join(', ').slice(0, 200)
    return `Unknown argument: ${unknown}. This tool takes ${Object.keys(input.shape).join(', ')}.`
  }
  return `${issue.path.join('.')}: ${issue.message}.`
}
