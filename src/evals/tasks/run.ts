// Runs tasks on a server. It needs only what any MCP client has: the list of tools, and `callTool`.
import { quote, resultFaults, type Outcome, type ToolResult } from './expect.ts'
import type { CallTask, QuestionTask, Task } from './format.ts'

export interface Verdict {
  /** A task that was skipped has not passed. */
  status: 'passed' | 'failed' | 'skipped'
  /** Why it failed or was skipped. They may quote the server. */
  reasons: string[]
}

export type TaskResult = Verdict & { name: string }

export interface Runner {
  tools: { name: string; annotations?: { readOnlyHint?: boolean } }[]
  /** Rejects with an error that has a numeric `code` if the server sends a JSON-RPC error, as the SDK's client does. */
  callTool: (params: { name: string; arguments: Record<string, unknown> }) => Promise<object>
  /** Whether tasks may call tools that are not marked read-only. */
  allowWrites?: boolean
  /** Puts a question to a model, and grades what it does. Without it, questions are skipped. */
  ask?: (task: QuestionTask) => Promise<Verdict>
  signal?: AbortSignal
  onResult?: (result: TaskResult) => void
}

const MAX_REASONS = 10

const skipped = (reason: string): Verdict => ({ status: 'skipped', reasons: [reason] })
export const verdictOf = (faults: string[]): Verdict => ({
  status: faults.length > 0 ? 'failed' : 'passed',
  reasons: faults.slice(0, MAX_REASONS),
})

/** As in the specification, a tool that does not say that it only reads may write. */
export const mayWrite = (tool: Runner['tools'][number]) => tool.annotations?.readOnlyHint !== true

export const writeRefused = (tool: string) => skipped(`${quote(tool)} may write, and writes were not allowed.`)

async function runCall({ call, expect }: CallTask, { tools, callTool, allowWrites }: Runner) {
  const tool = tools.find(({ name }) => name === call.tool)
  // Calling it anyway would let a misspelt name pass for the error that a task expects.
  if (!tool) return verdictOf([`The server lists no tool called ${quote(call.tool)}.`])
  if (mayWrite(tool) && !allowWrites) return writeRefused(tool.name)
  const outcome = await callTool({ name: tool.name, arguments: call.arguments ?? {} }).then(
    (result: ToolResult): Outcome => ({ result }),
    (error: Error & { code?: unknown }): Outcome => {
      if (typeof error.code !== 'number') throw error
      return { error: { code: error.code, message: error.message } }
    },
  )
  return verdictOf(resultFaults(outcome, expect))
}

export async function runTask(task: Task, runner: Runner): Promise<TaskResult> {
  const { ask = async () => skipped('A question needs a model, and none was given.'), signal } = runner
  const stopped = skipped('The run was stopped.')
  const verdict = signal?.aborted
    ? stopped
    : await ('call' in task ? runCall(task, runner) : ask(task)).catch((error: Error) => verdictOf([error.message]))
  return { name: task.name, ...(signal?.aborted ? stopped : verdict) }
}

/** One at a time and in order, so that a task can read what an earlier one wrote. */
export async function runTasks(tasks: Task[], runner: Runner) {
  const results: TaskResult[] = []
  for (const task of tasks) {
    const result = await runTask(task, runner)
    results.push(result)
    runner.onResult?.(result)
  }
  return results
}
