import { type Draft, isLeftOut, printDraft, RawInput } from './draft.ts'
import { parseDraft } from './parse-draft.ts'
import type { Shape } from './shape.ts'

const FORMATS = new Map([
  ['date', 'YYYY-MM-DD'],
  ['date-time', 'YYYY-MM-DDThh:mm:ssZ'],
  ['time', 'hh:mm:ssZ'],
  ['email', 'name@example.org'],
  ['uri', 'https://…'],
])

const UNITS: Partial<Record<Shape['is'], string>> = { string: ' characters', array: ' items' }

/** zod gives every integer the bounds ±(2^53 - 1), which tell a reader nothing. */
const bound = (value: unknown) =>
  typeof value === 'number' && Math.abs(value) < Number.MAX_SAFE_INTEGER ? value : undefined

function limitsOf({ keywords }: Shape) {
  return {
    min: bound(keywords.minimum ?? keywords.minLength ?? keywords.minItems),
    max: bound(keywords.maximum ?? keywords.maxLength ?? keywords.maxItems),
    above: bound(keywords.exclusiveMinimum),
    below: bound(keywords.exclusiveMaximum),
  }
}

function rangeOf(shape: Shape): string {
  const { min, max, above, below } = limitsOf(shape)
  const signs = Object.entries({ '≥': min, '>': above, '≤': max, '<': below })
  const range =
    min !== undefined && max !== undefined
      ? `${min} to ${max}`
      : signs.flatMap(([sign, limit]) => (limit === undefined ? [] : `${sign} ${limit}`)).join(' and ')
  return range && range + (UNITS[shape.is] ?? '')
}

/** What the schema says of a field, in words. */
export function describe(shape: Shape): string {
  const { title, description, format, pattern } = shape.keywords
  const form = typeof format === 'string' ? format : typeof pattern === 'string' && `matches ${pattern}`
  return [title, description, rangeOf(shape), form]
    .filter((part) => part && typeof part === 'string')
    .join(' · ')
    .replaceAll('. · ', ' · ')
}

/** Says which properties will do, for an object that requires one of several sets. */
export function describeEither(sets: string[][]): string {
  const options = [...new Set(sets.map((names) => names.join(' and ')))]
  return `Needs ${options.slice(0, 8).join(', or ')}${options.length > 8 ? ', or another set' : ''}.`
}

/** An empty control can mean null, "" or a key that is left out. The placeholder says which. */
export function placeholderOf({ keywords }: Shape, value: Draft | undefined): string {
  const format = FORMATS.get(String(keywords.format))
  if (value === null) return 'null'
  if (value === '') return `${format ?? 'type here'}, or "" is sent`
  if (keywords.default != null) return `left out (default ${JSON.stringify(keywords.default)})`
  return format ? `left out (${format})` : 'left out'
}

/** The error for text that is not valid JSON, and so can't be sent. */
export function errorOf(value: Draft | undefined): string | undefined {
  if (!(value instanceof RawInput) || isLeftOut(value)) return undefined
  const read = parseDraft(printDraft(value))
  if (read.is === 'ok') return undefined
  return value.as === 'json'
    ? read.message
    : read.message.replace(/^[^:]*: (.)/, (_, first: string) => first.toUpperCase())
}

/** A warning for a value that breaks the schema. It can still be sent, so that learners see the server refuse it. */
export function warningOf(shape: Shape, value: Draft | undefined): string | undefined {
  if (value === undefined || value === '' || isLeftOut(value)) return undefined
  if (shape.is === 'choice') {
    return shape.choices.some(({ json }) => json === printDraft(value)) ? undefined : 'Not one of the choices.'
  }
  if (typeof value === 'string' && shape.is !== 'string') return 'Sent as text, not as a number.'
  if (value instanceof RawInput && shape.is === 'integer' && !Number.isInteger(Number(value.text))) {
    return 'Not a whole number.'
  }
  const size = sizeOf(value)
  const { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity } = limitsOf(shape)
  const outside = size !== undefined && (size < min || size > max || size <= above || size >= below)
  return outside ? `The schema allows ${rangeOf(shape)}.` : undefined
}

function sizeOf(value: Draft): number | undefined {
  if (value instanceof RawInput) return Number(value.text)
  // JSON Schema counts code points.
  if (typeof value === 'string') return Array.from(value).length
  return Array.isArray(value) ? value.length : undefined
}
