import type { Context, Message } from '../host/agent/model.ts'
import type { Transcript } from '../host/agent/transcript.ts'
import { sum } from './sum.ts'

export interface Score {
  turns: number
  calls: number
  failedCalls: number
  /** The size of the calls' requests and responses. */
  bytes: number
  /** Time spent in the model and in calls. Pauses and animation are left out. */
  ms: number
  /** Unknown until a tokenizer is given, unless the provider counted. */
  tokens?: { count: number; estimated: boolean }
}

export type CountTokens = (text: string) => number

/** A real tokenizer (cl100k), loaded late. Other models split text otherwise, so its counts are estimates. */
export async function loadTokenizer(): Promise<CountTokens> {
  const { countTokens } = await import('gpt-tokenizer/encoding/cl100k_base')
  // Count in chunks, since one very long word takes quadratic time. Control tokens are counted as ordinary text.
  return (text) =>
    sum((text.match(/[^]{1,4000}/g) ?? []).map((part) => countTokens(part, { disallowedSpecial: new Set() })))
}

function textOf(message: Message) {
  if (message.role === 'tool') return message.results.map(({ text }) => text).join('\n')
  if (message.role === 'user') return message.text
  return message.text + message.calls.map(({ name, args }) => `\n${name} ${JSON.stringify(args)}`).join('')
}

/** The same messages and tools come back on every turn, so each is counted once. */
const counted = new WeakMap<object, number>()
function once(part: object, text: () => string, count: CountTokens) {
  const tokens = counted.get(part) ?? count(text())
  counted.set(part, tokens)
  return tokens
}

export const contextTokens = ({ system, tools, messages }: Context, count: CountTokens) => ({
  definitions: once(tools, () => system + JSON.stringify(tools), count),
  messages: sum(messages.map((message) => once(message, () => textOf(message), count))),
})

/** Every turn pays again for the tool definitions and for all that was said before it. */
export function score({ steps, unfinishedMs = 0 }: Transcript, count?: CountTokens): Score {
  const turns = steps.filter((step) => step.is === 'turn')
  const calls = steps.filter((step) => step.is === 'call')
  const billed = turns.flatMap(({ usage }) => (usage ? [usage.input + usage.output] : []))
  const estimate = (count: CountTokens) =>
    sum(
      turns.map(
        (turn) => sum(Object.values(contextTokens(turn.seen, count))) + count(textOf({ role: 'assistant', ...turn })),
      ),
    )

  return {
    turns: turns.length,
    calls: calls.length,
    failedCalls: calls.filter(({ isError }) => isError).length,
    bytes: sum(calls.map(({ sent }) => sent?.bytes ?? 0)),
    ms: sum([unfinishedMs, ...turns.map(({ ms }) => ms), ...calls.map(({ sent }) => sent?.ms ?? 0)]),
    tokens:
      turns.length > 0 && billed.length === turns.length
        ? { count: sum(billed), estimated: false }
        : count && { count: estimate(count), estimated: true },
  }
}

export const totalScore = (scores: Score[]): Score => ({
  turns: sum(scores.map(({ turns }) => turns)),
  calls: sum(scores.map(({ calls }) => calls)),
  failedCalls: sum(scores.map(({ failedCalls }) => failedCalls)),
  bytes: sum(scores.map(({ bytes }) => bytes)),
  ms: sum(scores.map(({ ms }) => ms)),
  tokens: scores.every(({ tokens }) => tokens)
    ? {
        count: sum(scores.map(({ tokens }) => tokens?.count ?? 0)),
        estimated: scores.some(({ tokens }) => tokens?.estimated),
      }
    : undefined,
})
