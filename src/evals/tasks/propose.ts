// Proposes a task from what really happened. It leaves out what is likely to differ on the next run.
import { sameAnswer, type Answer } from '../../host/agent/answer.ts'
import type { Transcript } from '../../host/agent/transcript.ts'
import { isRecord, parseJson } from '../../host/json.ts'
import type { McpRequest, Reply } from '../../host/request.ts'
import { blockTexts, type ToolResult } from './expect.ts'
import type { CallTask, QuestionTask } from './format.ts'
import { callsIn } from './question.ts'

const MAX_FIELDS = 6
const MAX_TEXTS = 3
const MAX_LENGTH = 80

const CHANGING_KEY = /(^|_)(at|ms|time|timestamp|date|duration|elapsed|cursor|token|nonce|(request|trace|session)_id)$/
/** A date, a time of day, or a long run of hexadecimal digits such as a UUID. */
const CHANGING_TEXT = /\d{4}-\d\d-\d\d|\d:\d\d|[\da-f]{8}/i

type IsSecret = (text: string) => boolean

function lastingFields(object: Record<string, unknown>) {
  return Object.entries(object).filter(
    ([key]) => !CHANGING_KEY.test(key.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase()),
  )
}

function expectationsOf(result: ToolResult, isSecret: IsSecret): CallTask['expect'] {
  const lasts = (text: string) => /\S/.test(text) && !CHANGING_TEXT.test(text) && !isSecret(text)
  const isKept = (value: unknown) =>
    typeof value === 'string'
      ? value.length <= MAX_LENGTH && lasts(value)
      : typeof value === 'boolean' || (typeof value === 'number' && Math.abs(value) < 1e9 && lasts(String(value)))

  function textsIn(value: unknown): string[] {
    if (Array.isArray(value)) return value.slice(0, MAX_TEXTS).flatMap((item) => textsIn(item).slice(0, 1))
    if (isRecord(value)) return lastingFields(value).flatMap(([, each]) => textsIn(each))
    return typeof value === 'string' && isKept(value) ? [value] : []
  }

  const lists: string[][] = []
  let fields = 0
  function pick(value: unknown): unknown {
    if (isRecord(value)) {
      const kept = lastingFields(value).map(([key, each]) => [key, isSecret(key) ? undefined : pick(each)])
      const entries = kept.filter(([, each]) => each !== undefined)
      return entries.length > 0 ? Object.fromEntries(entries) : undefined
    }
    const isWhole = Array.isArray(value)
      ? JSON.stringify(value).length <= MAX_LENGTH && value.flat().every(isKept)
      : isKept(value)
    if (isWhole && fields++ < MAX_FIELDS) return value
    // A longer list may grow, so only a few of its items are named.
    if (Array.isArray(value)) lists.push(textsIn(value))
    return undefined
  }

  const structuredContent = isRecord(result.structuredContent) ? pick(result.structuredContent) : undefined
  // The lists take turns, or a table's column names would leave no room for its rows.
  const texts = Array.from({ length: MAX_TEXTS }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat()
  if (!structuredContent && texts.length === 0)
    for (const text of blockTexts(result)) {
      const json = parseJson(text)
      if (typeof json === 'object') texts.push(...textsIn(json))
      else
        texts.push(
          ...text
            .split(/\n|(?<=\.) /)
            .filter(lasts)
            .slice(0, 1)
            .map((line) => line.trim().slice(0, MAX_LENGTH)),
        )
    }
  const contains = [...new Set(texts)].slice(0, MAX_TEXTS)
  return {
    isError: Boolean(result.isError),
    ...(contains.length > 0 && { contains }),
    ...(isRecord(structuredContent) && { structuredContent }),
  }
}

export function proposeCall({ name, args = {} }: McpRequest, reply: Reply, isSecret: IsSecret): CallTask {
  const refused = reply.is !== 'tool' || reply.result.isError
  const expect =
    reply.is === 'tool' ? expectationsOf(reply.result, isSecret) : 'code' in reply ? { errorCode: reply.code } : {}
  return { name: `${name} ${refused ? 'refuses' : 'answers'}`, call: { tool: name, arguments: args }, expect }
}

function valueOf(answer?: Answer) {
  if (answer?.is === 'number') return answer.number
  if (answer?.is === 'names') return answer.names
  return answer?.is === 'none' ? [] : undefined
}

/**
 * Expects the known answer, or else the one that the models gave if they agree. Failing that, it expects the tools that
 * one of them used, which ties the task to that server.
 */
export function proposeQuestion(question: string, transcripts: Transcript[], known?: Answer): QuestionTask {
  // An answer that follows a write is unlikely to be the same next time.
  const wrote = transcripts.some(({ steps }) => steps.some((step) => step.is === 'call' && step.sent?.writes))
  const given = (wrote ? [] : transcripts).flatMap(({ phase }) =>
    phase.is === 'answered' && valueOf(phase.answer) !== undefined ? phase.answer! : [],
  )
  const answer = valueOf(known ?? (given.every((each) => sameAnswer(each, given[0]!)) ? given[0] : undefined))
  const used = transcripts.map(callsIn).findLast((calls) => calls.length > 0)
  const calls = used && [...new Set(used.map(({ tool }) => tool))].map((tool) => ({ tool }))
  return {
    name: question.slice(0, MAX_LENGTH),
    question,
    expect: answer !== undefined ? { answer } : calls ? { calls } : {},
  }
}
