import { followRef, keywordsOf, listOf, type Keywords } from '../../host/schema.ts'

/** What the rules can ask about one value that a schema describes. */
export interface Field {
  /** Such as `filter.tags[]`. */
  path: string
  /** The last name in the path. */
  name: string
  description: string
  /** The items of an array or the values of a map, which their parent describes. */
  isItem: boolean
  required: boolean
  /** Empty if the schema names none. */
  types: string[]
  /** Whether each value of this type that the field accepts is held by one of these keywords. */
  limited(type: string, ...keywords: string[]): boolean
}

const MAX_DEPTH = 32

const typesOf = ({ type }: Keywords) =>
  [type].flat().flatMap((each) => (typeof each === 'string' ? [each === 'integer' ? 'number' : each] : []))
const branchesOf = ({ anyOf, oneOf }: Keywords) => listOf(anyOf ?? oneOf).map(keywordsOf)

function limits(keyword: string, value: unknown) {
  if (keyword === 'format') return typeof value === 'string' && /^(date|time|date-time|uuid|ipv4|ipv6)$/.test(value)
  // Zod gives every integer this maximum, whether or not its author thought of one.
  return value !== undefined && value !== Number.MAX_SAFE_INTEGER
}

/** Every field of a schema, nested ones included. What a `$ref` holds is entered once, so cycles end. */
export function fieldsOf(root: unknown): Field[] {
  /** The schemas that a value must fit as well. */
  const basesOf = ({ $ref, allOf }: Keywords) =>
    [...(typeof $ref === 'string' ? [followRef($ref, root)] : []), ...listOf(allOf)].map(keywordsOf)

  function partsOf(schema: Keywords) {
    const parts = new Set([schema])
    for (const part of parts) for (const next of [...basesOf(part), ...branchesOf(part)]) parts.add(next)
    return [...parts]
  }

  function limited(start: Keywords, type: string, keywords: string[]) {
    const known = new Map<Keywords, boolean>()
    function holds(schema: Keywords, depth: number): boolean {
      if (known.has(schema) || depth > MAX_DEPTH) return known.get(schema) ?? false
      known.set(schema, false)
      const inner = (part: Keywords) => holds(part, depth + 1)
      const [types, branches] = [typesOf(schema), branchesOf(schema)]
      const held =
        (types.length > 0 && !types.includes(type)) ||
        ['enum', 'const', ...keywords].some((keyword) => limits(keyword, schema[keyword])) ||
        basesOf(schema).some(inner) ||
        (branches.length > 0 && branches.every(inner))
      known.set(schema, held)
      return held
    }
    return holds(start, 0)
  }

  const fields = new Map<string, Field>()
  const entered = new Set<Keywords>()
  const queue = [{ path: '', name: '', parts: partsOf(keywordsOf(root)), depth: 0 }]
  for (const { path, name, parts, depth } of queue) {
    const required = parts.flatMap((part) => listOf(part.required))
    const add = (value: unknown, path: string, name: string, isItem: boolean) => {
      const schema = keywordsOf(value)
      const parts = partsOf(schema)
      if (depth < MAX_DEPTH) queue.push({ path, name, parts, depth: depth + 1 })
      // Branches of a union often repeat a field.
      if (fields.has(path) || value === false) return
      fields.set(path, {
        path,
        name,
        isItem,
        required: required.includes(name),
        description: parts.map((part) => part.description).find((text) => typeof text === 'string') ?? '',
        types: [...new Set(parts.flatMap(typesOf))],
        limited: (type, ...keywords) => limited(schema, type, keywords),
      })
    }
    for (const part of parts) {
      if (entered.has(part)) continue
      entered.add(part)
      for (const [key, child] of Object.entries(keywordsOf(part.properties)))
        add(child, path ? `${path}.${key}` : key, key, false)
      for (const item of [part.prefixItems ?? [], part.items ?? []].flat()) add(item, `${path}[]`, name, true)
      if (Object.keys(keywordsOf(part.additionalProperties)).length > 0)
        add(part.additionalProperties, path ? `${path}.*` : '*', name, true)
    }
  }
  return [...fields.values()]
}
