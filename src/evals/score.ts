import type { Context, Message, Turn } from '../host/agent/model.ts'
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
  /** What those tokens would cost with prompt caching, in tokens at the full price. It is always an estimate. */
  cachedTokens?: number
}

const CACHED_PRICE = 0.1
export const CACHING = `With caching, text that an earlier turn already sent costs ${100 * CACHED_PRICE}%.`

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

type Usage = NonNullable<Turn['usage']>

const uncached = (turns: Usage[]) => sum(turns.map(({ input, output }) => input + output))

/** The cache starts empty and never expires, and writing to it is free. Each turn's input begins with the last one's. */
function cached(turns: Usage[]) {
  const resent = sum(turns.map(({ input }, at) => Math.min(input, turns[at - 1]?.input ?? 0)))
  return Math.round(uncached(turns) - (1 - CACHED_PRICE) * resent)
}

/** Every turn pays again for the tool definitions and for all that was said before it. */
export function score({ steps, unfinishedMs = 0 }: Transcript, count?: CountTokens): Score {
  const turns = steps.filter((step) => step.is === 'turn')
  const calls = steps.filter((step) => step.is === 'call')
  const billed = turns.flatMap(({ usage }) => usage ?? [])
  const estimated = turns.length === 0 || billed.length < turns.length
  const estimate = (count: CountTokens) =>
    turns.map((turn) => ({
      input: sum(Object.values(contextTokens(turn.seen, count))),
      output: count(textOf({ role: 'assistant', ...turn })),
    }))
  const usage = estimated ? count && estimate(count) : billed

  return {
    turns: turns.length,
    calls: calls.length,
    failedCalls: calls.filter(({ isError }) => isError).length,
    bytes: sum(calls.map(({ sent }) => sent?.bytes ?? 0)),
    ms: sum([unfinishedMs, ...turns.map(({ ms }) => ms), ...calls.map(({ sent }) => sent?.ms ?? 0)]),
    tokens: usage && { count: uncached(usage), estimated },
    cachedTokens: usage && cached(usage),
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
  cachedTokens: scores.every(({ tokens }) => tokens)
    ? sum(scores.map(({ cachedTokens = 0 }) => cachedTokens))
    : undefined,
})
