import { isRecord } from './json.ts'
import { keywordsOf } from './schema.ts'

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/

/** In 2026-07-28, `x-mcp-header` copies an argument into an HTTP header. A client must drop a tool that misuses it. */
export function headerParamFault(schema: unknown, taken = new Set<string>()): string | undefined {
  const { properties } = keywordsOf(schema)
  for (const [name, property] of Object.entries(isRecord(properties) ? properties : {})) {
    const { 'x-mcp-header': header, type } = keywordsOf(property)
    if (header !== undefined) {
      const where = `the x-mcp-header of ${name.slice(0, 100)}`
      if (typeof header !== 'string' || !HEADER_NAME.test(header)) return `${where} is not a header name`
      if (taken.has(header.toLowerCase())) return `${where} is used twice`
      if (!['string', 'integer', 'boolean'].includes(type as string))
        return `${where} needs a string, integer or boolean`
      taken.add(header.toLowerCase())
    }
    const nested = headerParamFault(property, taken)
    if (nested) return nested
  }
}
