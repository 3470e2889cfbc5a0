// Makes up arguments that a tool's listed schema allows, so that any server can be called.
import { keywordsOf, listOf, walkSchema, type Keywords } from '../../host/schema.ts'

export type Args = Record<string, unknown>

/** One value that a caller can set, however deeply it is nested. A step of 0 is the first item of a list. */
export interface Input {
  path: (string | 0)[]
  name: string
  schema: Keywords
}

/** A value to put in place of the fair one. */
export type Change = [input: Input, value: unknown]

const MAX_DEPTH = 4
const MAX_INPUTS = 64

/** The schema with its bases, and its first branch that is not null, merged into it. */
const flatten = (start: unknown, root: unknown) =>
  walkSchema<Keywords>(start, { root, fallback: {} }, (schema, { bases, branches }, walk) => {
    const branch = branches.filter(({ type }) => type !== 'null').slice(0, 1)
    const parts = [...[...bases, ...branch].map(walk), schema]
    return Object.assign({}, ...parts, {
      properties: Object.assign({}, ...parts.map(({ properties }) => properties)) as Keywords,
      required: parts.flatMap(({ required }) => listOf(required)),
    }) as Keywords
  })

const typeOf = ({ type, properties }: Keywords) =>
  [type].flat().find((each) => each !== 'null') ?? (Object.keys(keywordsOf(properties)).length ? 'object' : 'string')

export const isText = ({ schema }: Input) => typeOf(schema) === 'string'
export const isNumber = ({ schema }: Input) => typeOf(schema) === 'integer' || typeOf(schema) === 'number'

/** The only values that the input takes, or none if it is free. */
export const choicesOf = ({ schema }: Input) =>
  'const' in schema ? [schema.const] : typeOf(schema) === 'boolean' ? [true, false] : listOf(schema.enum)

/** `complete` is false if the schema is too deep or too wide to be listed whole. */
export function inputsOf(root: unknown) {
  const inputs: Input[] = []
  const queue: Input[] = [{ path: [], name: '', schema: flatten(root, root) }]
  for (const { path, name, schema } of queue) {
    if (path.length > MAX_DEPTH || queue.length > MAX_INPUTS) return { inputs, complete: false }
    if (typeOf(schema) === 'array') queue.push({ path: [...path, 0], name, schema: flatten(schema.items, root) })
    else if (typeOf(schema) !== 'object') inputs.push({ path, name, schema })
    for (const [key, child] of Object.entries(keywordsOf(schema.properties)))
      queue.push({ path: [...path, key], name: key, schema: flatten(child, root) })
  }
  return { inputs, complete: true }
}

const FORMATS: Record<string, () => string> = {
  date: () => '2026-01-02',
  'date-time': () => '2026-01-02T06:00:00Z',
  email: () => 'someone@example.org',
  uri: () => 'https://example.org/',
  uuid: () => crypto.randomUUID(),
}

export function fairValue(input: Input, textFor: (input: Input) => string): unknown {
  const { default: usual, examples, minimum, exclusiveMinimum, maximum, format, minLength, maxLength } = input.schema
  const offered = usual ?? choicesOf(input)[0] ?? listOf(examples)[0]
  if (offered !== undefined) return offered
  if (isNumber(input))
    return Math.min(Math.max(1, Number(minimum ?? 1), Number(exclusiveMinimum ?? 0) + 1), Number(maximum ?? Infinity))
  if (Object.hasOwn(FORMATS, String(format))) return FORMATS[String(format)]!()
  return textFor(input)
    .padEnd(Math.min(Number(minLength ?? 0), 1000), 'x')
    .slice(0, Number(maxLength ?? Infinity))
}

/** The arguments that are required or have a default, each from `valueOf`, and the changed ones. Of two changes to one input, the last counts. */
export function buildArgs(root: unknown, valueOf: (input: Input) => unknown, changes: Change[] = []) {
  let budget = MAX_INPUTS * 4

  function build(start: unknown, path: Input['path'], name: string): unknown {
    if (path.length > MAX_DEPTH || budget-- < 0) return undefined
    const schema = flatten(start, root)
    const changeAt = (at: Input['path']) =>
      changes.findLast(([input]) => at.every((step, index) => input.path[index] === step))
    if (typeOf(schema) === 'array') {
      const length = Math.min(Math.max(1, Number(schema.minItems ?? 1)), 8)
      return Array.from({ length }, (_, index) => build(schema.items, [...path, index ? String(index) : 0], name))
    }
    if (typeOf(schema) !== 'object') return changeAt(path)?.[1] ?? valueOf({ path, name, schema })
    return Object.fromEntries(
      Object.entries(keywordsOf(schema.properties))
        .filter(
          ([key, child]) =>
            listOf(schema.required).includes(key) || 'default' in keywordsOf(child) || changeAt([...path, key]),
        )
        .map(([key, child]) => [key, build(child, [...path, key], key)]),
    )
  }
  return build(root, [], '') as Args
}
