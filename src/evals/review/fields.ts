import { keywordsOf, listOf, walkSchema, type Keywords } from '../../host/schema.ts'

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
  /** Its schema, and every schema that it is composed of. */
  parts: Keywords[]
  /** Whether every value of this type that the field accepts is constrained by `enum`, `const` or one of `keywords`. */
  limited(type: string, ...keywords: string[]): boolean
}

/** Fields that are nested deeper than this are not reviewed. */
const MAX_DEPTH = 32

const typesOf = ({ type }: Keywords) =>
  [type].flat().flatMap((each) => (typeof each === 'string' ? [each === 'integer' ? 'number' : each] : []))

function limits(keyword: string, value: unknown) {
  if (keyword === 'format') return typeof value === 'string' && /^(date|time|date-time|uuid|ipv4|ipv6)$/.test(value)
  // Zod gives every integer this maximum, whether or not its author thought of one.
  return value !== undefined && value !== Number.MAX_SAFE_INTEGER
}

/** Lists every field of a schema, nested ones included. Each `$ref` target is entered once, so cycles end. */
export function fieldsOf(root: unknown): Field[] {
  /** The schema itself, then every schema that it is composed of, nearest first. */
  function partsOf(start: Keywords) {
    const parts = new Set([start])
    for (const part of parts)
      walkSchema<void>(part, { root, fallback: undefined }, (_, { bases, branches }) => {
        for (const subschema of [...bases, ...branches]) parts.add(subschema)
      })
    return [...parts]
  }

  const limited = (start: Keywords, type: string, keywords: string[]) =>
    walkSchema<boolean>(start, { root, fallback: false }, (schema, { bases, branches }, isLimited) => {
      const types = typesOf(schema)
      return (
        (types.length > 0 && !types.includes(type)) ||
        ['enum', 'const', ...keywords].some((keyword) => limits(keyword, schema[keyword])) ||
        bases.some(isLimited) ||
        (branches.length > 0 && branches.every(isLimited))
      )
    })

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
        parts,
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
