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
  | { is: 'object'; properties: () => Map<string, Shape>; required: unknown[] }
)

/** Unions can multiply at each level. Past this many subschemas or alternatives, the form offers plain JSON. */
const MAX_STEPS = 2000

export function shapeOf(schema: unknown, root: unknown = schema): Shape {
  const all = alternatives(schema, root)
  const rest = all.filter((one) => one.type !== 'null')
  const nullable = rest.length < all.length
  const keywords = rest.length === 1 ? keywordsOf(rest[0]) : { ...rest[0], title: undefined, ...keywordsOf(schema) }
  const base = { keywords, nullable }

  const choices = all.map(choicesOf)
  if (rest.length > 0 && choices.every((some) => some.length > 0)) {
    return { ...base, is: 'choice', choices: [...new Map(choices.flat().map((one) => [one.json, one])).values()] }
  }
  if (rest.length !== 1) return { ...base, is: 'any' }

  const { type, items, properties, required } = keywords
  if (type === 'string' || type === 'number' || type === 'integer') return { ...base, is: type }
  if (type === 'array' && items && !Array.isArray(items) && !keywords.prefixItems) {
    return { ...base, is: 'array', item: () => shapeOf(items, root) }
  }
  if ((type === 'object' || !type) && (properties || (type && schema === root))) {
    const entries = Object.entries(keywordsOf(properties))
    const shapes = () => new Map(entries.map(([name, child]) => [name, shapeOf(child, root)]))
    return { ...base, is: 'object', properties: shapes, required: listOf(required) }
  }
  return { ...base, is: 'any' }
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
