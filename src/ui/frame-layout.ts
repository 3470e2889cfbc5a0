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
