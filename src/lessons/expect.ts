/** Why a task is not done, in plain words. Shown as "Expected …" and "Got …". */
export interface Miss {
  expected: string
  got: string
}

class Missed extends Error {
  constructor(readonly miss: Miss) {
    super(`Expected ${miss.expected}. Got ${miss.got}.`)
  }
}

const SHOWN = 300

/** Text stays as it is, and anything else is shown as JSON. */
export function show(value: unknown) {
  const text = (typeof value === 'string' ? value : JSON.stringify(value)) || 'nothing'
  return text.length > SHOWN ? `${text.slice(0, SHOWN)}…` : text
}

export const miss = (expected: string, got: unknown): Miss => ({ expected, got: show(got) })

export function fail(expected: string, got: unknown): never {
  throw new Missed(miss(expected, got))
}

export function expect(holds: unknown, expected: string, got: unknown): asserts holds {
  if (!holds) fail(expected, got)
}

/** Compares as JSON, in which the order of keys makes no difference. `what` names the value: "the first page". */
export function expectSame(what: string, got: unknown, wanted: unknown) {
  expect(canonical(got) === canonical(wanted), `${what} to be ${show(wanted)}`, got)
}

const canonical = (value: unknown) =>
  JSON.stringify(value, (_, each: unknown) =>
    each && typeof each === 'object' && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  )

/** A check that throws anything else has met an answer that it could not read. */
export const missOf = (error: unknown): Miss =>
  error instanceof Missed
    ? error.miss
    : miss('an answer in the shape that the lesson describes', error instanceof Error ? error.message : error)
