// A real model's attempts at the golden tasks, kept so that they can be read without the model.
import type { Answer } from '../../host/agent/answer.ts'
import type { Context, Message, ToolResult } from '../../host/agent/model.ts'
import type { Phase, Step, Transcript } from '../../host/agent/transcript.ts'
import type { Attempt } from '../golden/attempt.ts'
import type { Graded } from '../golden/grade.ts'
import { score, totalScore, type CountTokens, type Score } from '../score.ts'

export const FORMAT = { format: 'mcp-playground-recording', version: 1 } as const

/** What a server puts before the model on every turn. */
export type Definitions = Omit<Context, 'messages'>

type TurnStep = Extract<Step, { is: 'turn' }>

export interface RecordedAttempt extends Graded {
  /** The day, in UTC. */
  date: string
  seed: number
  task: string
  question: string
  server: string
  expected: Answer
  score: Score
  /** Without each turn's context, which `transcriptOf` puts together again. */
  steps: (Exclude<Step, TurnStep> | Omit<TurnStep, 'seen'>)[]
  phase: Phase
}

export interface Recording {
  format: string
  version: number
  dataset: string
  model: string
  /** How the weights were made and run, in the words of whoever recorded them. */
  setup?: string
  /** The cap on the tokens of one reply. */
  maxTokens?: number
  /** How many golden tasks there were for each seed. */
  tasks: number
  definitions: Record<string, Definitions>
  /** A task is kept only once it has been attempted on every server. */
  attempts: RecordedAttempt[]
}

export function checkFormat(file: unknown, name: string) {
  const { format, version } = (file ?? {}) as Partial<Recording>
  if (format === FORMAT.format && version === FORMAT.version) return file as Recording
  throw new Error(`${name} is not a recording of version ${FORMAT.version}.`)
}

export function recordAttempt(attempt: Attempt, seed: number, count: CountTokens): RecordedAttempt {
  const { task, server, grade, note, expected, transcript } = attempt
  const steps = transcript.steps.map((step) => {
    // The ids of exchanges mean nothing in another wire log.
    if (step.is === 'call') return { ...step, sent: step.sent && { ...step.sent, exchanges: [] } }
    if (step.is !== 'turn') return step
    const { seen: _seen, providerData: _providerData, ...turn } = step
    return turn
  })
  const date = new Date().toISOString().slice(0, 10)
  const about = { date, seed, task: task.id, question: task.question, server }
  return { ...about, grade, note, expected, score: score(transcript, count), steps, phase: transcript.phase }
}

export function transcriptOf({ definitions }: Recording, { server, steps, phase }: RecordedAttempt): Transcript {
  const messages: Message[] = []
  let results: ToolResult[] = []
  const restored = steps.map((step): Step => {
    if (step.is === 'turn') {
      const seen = { ...definitions[server]!, messages: [...messages] }
      messages.push({ role: 'assistant', text: step.text, calls: step.calls })
      results = []
      if (step.calls.length > 0) messages.push({ role: 'tool', results })
      return { ...step, seen }
    }
    if (step.is === 'call') results.push({ call: step.call, text: step.text, isError: step.isError })
    else messages.push({ role: 'user', text: step.text })
    return step
  })
  return { steps: restored, phase }
}

export function totalsOf({ attempts }: Recording, server: string) {
  const own = attempts.filter((attempt) => attempt.server === server)
  const correct = own.filter(({ grade }) => grade === 'correct').length
  return { attempts: own.length, correct, ...totalScore(own.map((attempt) => attempt.score)) }
}
