// Compares what a server sent with what a task expects.
import type { CallTask } from './format.ts'

export interface ToolResult {
  content?: unknown
  structuredContent?: unknown
  isError?: unknown
}

/** How a call ended: with a result, or refused with a JSON-RPC error. */
export type Outcome = { result: ToolResult } | { error: { code: number; message: string } }

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

export function quote(value: unknown) {
  const text = JSON.stringify(value) ?? 'missing'
  return text.length > 200 ? `${text.slice(0, 200)}…` : text
}

/** Where `actual` departs from `expected`. An object may have more fields, but a list must have the same length. */
export function differences(actual: unknown, expected: unknown, path: string): string[] {
  if (!isObject(actual) || !isObject(expected) || Array.isArray(actual) !== Array.isArray(expected))
    return actual === expected ? [] : [`${path} is ${quote(actual)}, not ${quote(expected)}.`]
  if (Array.isArray(expected) && actual.length !== expected.length)
    return [`${path} has a length of ${Number(actual.length)}, not ${expected.length}.`]
  return Object.entries(expected).flatMap(([key, value]) =>
    differences(actual[key], value, Array.isArray(expected) ? `${path}[${key}]` : `${path}.${key}`),
  )
}

/** Every key and value, free of JSON's escapes. */
function textsIn(value: unknown): string[] {
  if (!isObject(value)) return value === undefined ? [] : [typeof value === 'string' ? value : JSON.stringify(value)]
  return Array.isArray(value) ? value.flatMap(textsIn) : Object.entries(value).flat().flatMap(textsIn)
}

/** The text of each block: its own, an embedded resource's, or a link's address. */
export function blockTexts({ content }: ToolResult) {
  const blocks = Array.isArray(content) ? content.filter(isObject) : []
  return blocks
    .map(({ text, uri, resource }) => text ?? uri ?? (isObject(resource) && resource.text))
    .filter((text) => typeof text === 'string')
}

/** Many servers send JSON as text, where a quote or a line break is escaped. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function endingFault(outcome: Outcome, { errorCode, isError = false }: CallTask['expect']) {
  if ('error' in outcome) {
    const { code, message } = outcome.error
    if (code === errorCode) return undefined
    const wanted = errorCode ?? (isError ? 'a tool error (errorCode expects a JSON-RPC error)' : 'a result')
    return `The server sent JSON-RPC error ${code}, not ${wanted}: ${quote(message)}`
  }
  const said = quote(blockTexts(outcome.result).join('\n'))
  if (errorCode !== undefined) return `The server sent a result, not JSON-RPC error ${errorCode}: ${said}`
  if (Boolean(outcome.result.isError) === isError) return undefined
  return isError ? `The call succeeded, but an error was expected: ${said}` : `The result is an error: ${said}`
}

/** Each way in which the outcome falls short. Empty if the task passes. */
export function resultFaults(outcome: Outcome, expect: CallTask['expect']): string[] {
  const ending = endingFault(outcome, expect)
  if (ending) return [ending]
  const structured = 'result' in outcome ? outcome.result.structuredContent : undefined
  const blocks = 'result' in outcome ? blockTexts(outcome.result) : [outcome.error.message]
  const texts = textsIn([blocks, blocks.map(parsed), structured]).map((text) => text.toLowerCase())
  const holds = (wanted: string) => texts.some((text) => text.includes(wanted.toLowerCase()))
  const { contains = [], omits = [], structuredContent } = expect
  return [
    ...contains.filter((text) => !holds(text)).map((text) => `The result lacks ${quote(text)}.`),
    ...omits.filter(holds).map((text) => `The result holds ${quote(text)}, which it must omit.`),
    ...(structuredContent ? differences(structured, structuredContent, 'structuredContent') : []),
  ]
}
