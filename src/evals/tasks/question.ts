// Puts a task's question to a model, and grades its answer and its calls.
import { createAgent, type AgentOptions } from '../../host/agent/agent.ts'
import { namesAnswer, showAnswer, type Answer } from '../../host/agent/answer.ts'
import type { Transcript, Warning } from '../../host/agent/transcript.ts'
import { grade } from '../golden/grade.ts'
import { differences, quote } from './expect.ts'
import type { Call, QuestionTask } from './format.ts'
import { mayWrite, verdictOf, writeRefused, type Runner } from './run.ts'

type Expected = NonNullable<QuestionTask['expect']['answer']>

/** The tool calls that reached a server and succeeded. */
export const callsIn = ({ steps }: Transcript): Call[] =>
  steps.flatMap((step) =>
    step.is === 'call' && step.sent?.request.kind === 'tool' && !step.isError
      ? { tool: step.sent.request.name, arguments: step.sent.request.args }
      : [],
  )

function answerFaults(transcript: Transcript, wanted: Expected) {
  const expected: Answer = typeof wanted === 'number' ? { is: 'number', number: wanted } : namesAnswer([wanted].flat())
  const graded = grade(transcript, expected)
  if (graded.grade === 'correct') return []
  const { phase } = transcript
  const given = phase.is === 'answered' && phase.answer
  const show = (answer: Answer) => (answer.is === 'names' ? quote(answer.names) : showAnswer(answer))
  return [graded.note ?? `The model answered ${given ? show(given) : 'nothing'}, not ${show(expected)}.`]
}

function faultsIn(transcript: Transcript, { answer, calls = [] }: QuestionTask['expect']) {
  const { phase } = transcript
  if (phase.is === 'failed') return [`The model failed. ${phase.message}`]
  if (phase.is !== 'answered') return ['The model did not come to an answer.']
  const made = callsIn(transcript)
  const missing = calls.filter((call) => made.every((each) => differences(each, call, '').length > 0))
  return [
    ...(answer === undefined ? [] : answerFaults(transcript, answer)),
    ...missing.map((call) => `No successful call matched ${quote(call)}. Those that succeeded: ${quote(made)}`),
  ]
}

/** Nobody attends a run, so the host denies whatever it would warn of. */
const whyDenied = (warning: Warning) =>
  warning.is === 'changed'
    ? `The host withheld what the server changed during the run: ${quote(warning.changes.map(({ tool }) => tool ?? 'instructions'))}.`
    : `The host denied ${quote(warning.request.name)}, which could carry data out after untrusted text was read. A tool that reaches nothing outside should say openWorldHint: false.`

type Options = Pick<AgentOptions, 'connections' | 'wire' | 'model'> & Pick<Runner, 'tools' | 'allowWrites' | 'signal'>

/** Each question is a new conversation. */
export async function askQuestion({ question, expect }: QuestionTask, options: Options) {
  const { tools, allowWrites = false, signal } = options
  const write = tools.find((tool) => mayWrite(tool) && expect.calls?.some((call) => call.tool === tool.name))
  if (write && !allowWrites) return writeRefused(write.name)

  const denied = new Set<string>()
  const agent = await createAgent({
    ...options,
    async approve({ name }) {
      if (!allowWrites) denied.add(name)
      return allowWrites
    },
  })
  signal?.throwIfAborted()
  signal?.addEventListener('abort', agent.stop)
  const transcript = await agent.ask(question, { needsValue: expect.answer !== undefined })
  signal?.removeEventListener('abort', agent.stop)

  const faults = faultsIn(transcript, expect)
  if (faults.length > 0 && denied.size > 0)
    faults.push(`The model asked for ${[...denied].join(', ')}, which may write, and writes were not allowed.`)
  if (faults.length > 0) faults.push(...new Set(transcript.warnings?.map(({ warning }) => whyDenied(warning))))
  return verdictOf(faults)
}
