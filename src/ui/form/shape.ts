import { keywordsOf, listOf, walkSchema, type Keywords } from '../../host/schema.ts'
import { printDraft, toDraft } from './draft.ts'

export interface Choice {
  json: string
  label: string
  value: unknown
}

/** What a form needs to know of one JSON Schema. Children are worked out on demand, since a schema may hold itself. */
export type Shape = { keywords: Keywords; nullable: boolean } & (
  | { is: 'string' | 'number' | 'integer' | 'any' }
  | { is: 'choice'; choices: Choice[] }
  | { is: 'array'; item: () => Shape }
  | {
      is: 'object'
      properties: () => Map<string, Shape>
      required: unknown[]
      /** Sets of further properties, one of which is required. */
      eitherOf: string[][]
    }
  | { is: 'union'; variants: Map<string, Shape> }
)

/** Unions can multiply at each level. Past this many subschemas or alternatives, the form offers plain JSON. */
const MAX_STEPS = 2000

export function shapeOf(schema: unknown, root: unknown = schema): Shape {
  return combine(alternatives(schema, root), schema, root)
}

/** Alternatives of one kind share a control. Several kinds make a union, in which the user picks the kind. */
function combine(all: Keywords[], schema: unknown, root: unknown): Shape {
  const rest = all.filter((one) => one.type !== 'null')
  const nulls = all.filter((one) => one.type === 'null')
  const keywords = rest.length === 1 ? keywordsOf(rest[0]) : { ...sharedKeywords(rest), ...keywordsOf(schema) }
  const base = { keywords, nullable: nulls.length > 0 }

  const choices = all.map(choicesOf)
  if (rest.length > 0 && choices.every((some) => some.length > 0)) {
    return { ...base, is: 'choice', choices: [...new Map(choices.flat().map((one) => [one.json, one])).values()] }
  }
  const kinds = [...new Set(rest.map(kindOf))]
  if (kinds.length > 1 && !kinds.includes('any')) {
    const variant = (kind: string) => combine([...rest.filter((one) => kindOf(one) === kind), ...nulls], schema, root)
    return { ...base, is: 'union', variants: new Map(kinds.map((kind) => [kind, variant(kind)])) }
  }

  const kind = kinds.length === 1 && kinds[0]
  const { items, prefixItems } = keywords
  if (kind === 'string' || kind === 'number' || kind === 'integer') return { ...base, is: kind }
  if (kind === 'array' && items && !Array.isArray(items) && !prefixItems) {
    return { ...base, is: 'array', item: () => shapeOf(items, root) }
  }
  if (kind === 'object' && (schema === root || rest.every((one) => one.properties))) {
    return { ...base, is: 'object', properties: () => propertiesOf(rest, root), ...requirementsOf(rest) }
  }
  return { ...base, is: 'any' }
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object']

function kindOf(schema: Keywords): string {
  if (schema.type !== 'boolean' && choicesOf(schema).length > 0) return 'choice'
  return TYPES.find((type) => type === schema.type) ?? (!schema.type && schema.properties ? 'object' : 'any')
}

/** A limit that only some alternatives have is no limit on the field. */
function sharedKeywords([first = {}, ...others]: Keywords[]): Keywords {
  const shared = ([key, value]: [string, unknown]) => key === 'description' || others.every((one) => one[key] === value)
  return Object.fromEntries(Object.entries(first).filter(shared))
}

/** The properties of every alternative. One that several define may match any of its definitions. */
function propertiesOf(objects: Keywords[], root: unknown): Map<string, Shape> {
  const definitions = new Map<string, Set<unknown>>()
  for (const [name, child] of objects.flatMap(({ properties }) => Object.entries(keywordsOf(properties)))) {
    definitions.set(name, (definitions.get(name) ?? new Set()).add(child))
  }
  const shapeOfAny = (anyOf: unknown[]) => shapeOf(anyOf.length === 1 ? anyOf[0] : { anyOf }, root)
  return new Map([...definitions].map(([name, children]) => [name, shapeOfAny([...children])]))
}

function requirementsOf(objects: Keywords[]) {
  const lists = objects.map(({ required }) => listOf(required).filter((name) => typeof name === 'string'))
  const required = lists.reduce((common, list) => common.filter((name) => list.includes(name)))
  const further = lists.map((list) => list.filter((name) => !required.includes(name)))
  return { required, eitherOf: further.every((list) => list.length > 0) ? further : [] }
}

/** Unfolds `$ref`, `allOf`, `anyOf`, `oneOf` and lists of types into plain schemas, any one of which will do. */
function alternatives(start: unknown, root: unknown): Keywords[] {
  let steps = 0
  return walkSchema<Keywords[]>(start, { root, fallback: [{}] }, (schema, { bases, branches }, unfold) => {
    if (++steps > MAX_STEPS) return [{}]
    const { $ref: _ref, allOf: _allOf, anyOf: _anyOf, oneOf: _oneOf, ...own } = schema
    const types = Array.isArray(own.type) ? own.type.map((type: unknown) => ({ ...own, type })) : [own]
    const groups = [...bases.map(unfold), branches.flatMap(unfold)]
    return groups
      .filter((group) => group.length > 0)
      .reduce((sofar, group) => {
        if (sofar.length * group.length > MAX_STEPS) return [{}]
        return sofar.flatMap((outer) => group.map((inner) => merge(outer, inner)))
      }, types)
  })
}

function merge(outer: Keywords, inner: Keywords): Keywords {
  const merged = { ...inner, ...outer }
  if ('const' in inner) merged.title = inner.title
  if (outer.properties && inner.properties) {
    merged.properties = { ...keywordsOf(outer.properties), ...keywordsOf(inner.properties) }
  }
  return { ...merged, required: [...new Set([...listOf(outer.required), ...listOf(inner.required)])] }
}

function choicesOf(schema: Keywords): Choice[] {
  if (schema.type === 'null') return [choice(null)]
  if ('const' in schema) return [choice(schema.const, schema.title)]
  if (schema.enum) return listOf(schema.enum).map((value, at) => choice(value, listOf(schema.enumNames)[at]))
  return schema.type === 'boolean' ? [choice(true), choice(false)] : []
}

function choice(value: unknown, title?: unknown): Choice {
  const json = printDraft(toDraft(value))
  // Text keeps its quotes where it could be taken for something else.
  const plain = typeof value === 'string' && !/^(|null|true|false|-?[\d.]+)$/.test(value.trim()) ? value : json
  return { json, value, label: typeof title === 'string' && title !== plain ? `${title} (${plain})` : plain }
}
