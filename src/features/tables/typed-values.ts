// A question or an argument can quote a cell without naming its table. The rows are too large to search at each
// keystroke, so a typed value counts as the visitor's own unless the bestiary's catalog holds it.
import { recognise } from '../../evals/golden/questions.ts'
import { isRecord, parseJson } from '../../host/json.ts'
import { playground } from '../engines.ts'

/** A limit or a count tells nothing. */
const SMALL_NUMBER = 100

const plain = (text: string) => text.trim().toLowerCase()

function leavesOf(value: unknown): unknown[] {
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(leavesOf) : [value]
}

function typedIn(param: string, text: string) {
  if (param === 'q') return recognise(text)?.subjects ?? text
  if (param === 'args') return parseJson(text) ?? text
  const demo = param === 'demo' && parseJson(text)
  return isRecord(demo) && Array.isArray(demo.beats) ? demo.beats.map((beat) => Object(beat).args as unknown) : []
}

/** Whether this parameter of a link holds a typed value that is not the bestiary's. */
export function holdsOwnValue(param: string, text: string) {
  const known = new Set(['', ...leavesOf(playground.catalog).map((value) => plain(String(value)))])
  return leavesOf(typedIn(param, text)).some((value) =>
    typeof value === 'string' ? !known.has(plain(value)) : typeof value === 'number' && Math.abs(value) > SMALL_NUMBER,
  )
}
