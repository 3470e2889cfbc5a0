import { isJson, type JsonLine } from './json-lines.ts'

const TAIL = /,("jsonrpc":"2\.0"(?:,"id":(?:\d+|"[\w-]*"))?)\}$/

/** The SDKs write `jsonrpc` and `id` last, far out of view. The order of keys means nothing in JSON. */
export function versionAndIdFirst(text: string): string {
  const [tail, versionAndId] = TAIL.exec(text.slice(-100)) ?? []
  return tail && isJson(text) && text.startsWith('{') ? `{${versionAndId},${text.slice(1, -tail.length)}}` : text
}

/** Puts `jsonrpc` and `id` on the line of the opening brace, which saves two lines. */
export function joinVersionAndId([first, ...rest]: JsonLine[]): JsonLine[] {
  if (!first) return []
  const tokens = [...first.tokens]
  while (rest[0]?.path === 'jsonrpc' || rest[0]?.path === 'id')
    tokens.push({ kind: 'mark', text: ' ' }, ...(rest.shift()?.tokens ?? []))
  return [{ ...first, tokens }, ...rest]
}

/** The lines that a field spans, including its closing bracket unless the preview ends first. */
export function linesOf(lines: JsonLine[], first: JsonLine | undefined) {
  if (!first) return []
  const start = lines.indexOf(first)
  const end = lines.findIndex(({ depth }, at) => at > start && depth <= first.depth)
  return end < 0 ? lines.slice(start) : lines.slice(start, end > start + 1 ? end + 1 : start + 1)
}

/** The lines of the `_meta` in a frame's params or result. One that fits on a line needs no folding. */
export function metaLines(lines: JsonLine[]) {
  const isMeta = ({ path, depth }: JsonLine) => depth === 2 && (path === 'params._meta' || path === 'result._meta')
  const meta = linesOf(lines, lines.find(isMeta))
  return meta.length > 1 ? meta : []
}
