/** A server may send anything as a JSON Schema, so no keyword is trusted to have its proper type. */
export type Keywords = Record<string, unknown>

export const keywordsOf = (schema: unknown) => (typeof schema === 'object' && schema ? schema : {}) as Keywords
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

const MAX_DEPTH = 32

/** The schemas that one schema is composed of. */
interface Subschemas {
  /** From `$ref` and `allOf`. A value must match all of them. */
  bases: Keywords[]
  /** From `anyOf` or `oneOf`. If there are any, a value must match one. */
  branches: Keywords[]
}

/**
 * Computes a result for a schema from the schemas that it is composed of. `visit` calls `walk` on the subschemas
 * that it needs, and runs at most once for each. A cycle, or nesting past MAX_DEPTH, gives `fallback`.
 */
export function walkSchema<Result>(
  start: unknown,
  { root, fallback }: { root: unknown; fallback: Result },
  visit: (schema: Keywords, subschemas: Subschemas, walk: (subschema: Keywords) => Result) => Result,
): Result {
  const results = new Map<Keywords, Result>()

  function walk(schema: Keywords, depth: number): Result {
    if (results.has(schema) || depth > MAX_DEPTH) return results.get(schema) ?? fallback
    results.set(schema, fallback)
    const { $ref, allOf, anyOf, oneOf } = schema
    const bases = [...(typeof $ref === 'string' ? [followRef($ref, root)] : []), ...listOf(allOf)].map(keywordsOf)
    const branches = listOf(anyOf ?? oneOf).map(keywordsOf)
    const result = visit(schema, { bases, branches }, (subschema) => walk(subschema, depth + 1))
    results.set(schema, result)
    return result
  }

  return walk(keywordsOf(start), 0)
}

/** Only pointers into the same schema are followed: nothing is fetched. */
function followRef(ref: string, root: unknown): unknown {
  const [document, ...path] = ref.split('/')
  if (document !== '#') return undefined
  const unescape = (step: string) => step.replaceAll('~1', '/').replaceAll('~0', '~')
  return path.reduce((schema, step) => keywordsOf(schema)[unescape(step)], root)
}
