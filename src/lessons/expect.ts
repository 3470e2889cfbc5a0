import { sortedJson } from '../host/json.ts'
import { message, type Message } from './message.ts'

/** Why a task is not done. Shown as "Expected …" and "Got …". `got` is a message, or a value to show as it is. */
export class Mismatch extends Error {
  constructor(
    readonly expected: Message,
    readonly got: unknown,
  ) {
    super(expected.id)
  }
}

const MAX_SHOWN_LENGTH = 300

/** Text stays as it is, and anything else is shown as JSON. Both are cut short when long. */
export function show(value: unknown) {
  const text = (typeof value === 'string' ? value : JSON.stringify(value)) ?? ''
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text
}

export function fail(expected: Message, got: unknown): never {
  throw new Mismatch(expected, got)
}

export function expect(condition: unknown, expected: Message, got: unknown): asserts condition {
  if (!condition) fail(expected, got)
}

/** Compares as JSON, in which the order of keys makes no difference. `what` names the value: "the first page". */
export function expectSame(what: Message, got: unknown, wanted: unknown) {
  expect(
    sortedJson(got) === sortedJson(wanted),
    message('same', { what, wanted: show(wanted) || message('nothing') }),
    got,
  )
}

/** Any other error means that the check could not read the server's answer. */
export const toMismatch = (error: unknown) =>
  error instanceof Mismatch
    ? error
    : new Mismatch(message('readable-answer'), error instanceof Error ? error.message : error)
