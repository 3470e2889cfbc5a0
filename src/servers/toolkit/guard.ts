import type { Outcome, Tool, ToolContext } from './tool.ts'
import type { Trace } from './trace.ts'

/** One call on its way to a tool. Guards fill it in and narrow it as it passes. */
export interface Call extends ToolContext {
  tool: Tool
  args: Record<string, unknown>
  token?: string
  trace: Trace
  /** What really went wrong. It is for the operator's log, never for the caller. */
  cause?: string
}

/** A guard refuses a call, or passes it on with `next` and may change what comes back. */
export type Guard = (call: Call, next: () => Promise<Outcome>) => Outcome | Promise<Outcome>

/** By name, outermost first. */
export type Guards = Record<string, Guard>

const failureOf = (outcome: Outcome) => (outcome.is === 'refusal' ? { failure: outcome.code } : {})

export function runGuarded(call: Call, [first, ...rest]: [string, Guard][]): Promise<Outcome> {
  if (!first) {
    const { tool } = call
    return call.trace.span({ kind: 'tool', name: tool.name }, () => tool.run(call.args, call), failureOf)
  }
  const [name, guard] = first
  return call.trace.span({ kind: 'guard', name }, () => guard(call, () => runGuarded(call, rest)), failureOf)
}
