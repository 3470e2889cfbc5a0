/** A server may send anything as a JSON Schema, so no keyword is trusted to have its proper type. */
export type Keywords = Record<string, unknown>

export const keywordsOf = (schema: unknown) => (typeof schema === 'object' && schema ? schema : {}) as Keywords
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

/** Only pointers into the same schema are followed: nothing is fetched. */
export function followRef(ref: string, root: unknown): unknown {
  const [document, ...path] = ref.split('/')
  if (document !== '#') return undefined
  const unescape = (step: string) => step.replaceAll('~1', '/').replaceAll('~0', '~')
  return path.reduce((schema, step) => keywordsOf(schema)[unescape(step)], root)
}
