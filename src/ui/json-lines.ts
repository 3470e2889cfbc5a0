import { createScanner } from 'jsonc-parser'

export interface Token {
  kind: 'key' | 'string' | 'literal' | 'mark' | 'tag'
  text: string
}

export interface JsonLine {
  depth: number
  tokens: Token[]
  /** The keys that lead to this line, such as `params._meta`. Only a line that starts with a key has one. */
  path?: string
  /** Part of a JSON document that travels inside a string. */
  embedded: boolean
}

/** An object or array up to this long stays on one line. */
const SHORT = 36

export function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

/**
 * Lays out valid JSON, a line at a time, so that a caller can stop early. It works on tokens because parsing would
 * round big numbers, reorder numeric keys and drop repeated ones.
 */
export function* jsonLines(text: string, indent = 0, embedded = false): Generator<JsonLine> {
  const scanner = createScanner(text, true)
  const parents: string[] = []
  const fresh = (): JsonLine => ({ depth: indent + parents.length, tokens: [], embedded })
  let line = fresh()
  let key = ''
  let inlineUntil = 0

  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()]
    const raw = text.slice(start, end)
    const add = (kind: Token['kind'], shown = raw) => line.tokens.push({ kind, text: shown })
    if (start >= inlineUntil && (raw === '{' || raw === '[')) inlineUntil = start + shortLength(text, start)
    const inline = start < inlineUntil

    if (raw === ':' || (inline && raw === ',')) add('mark', `${raw} `)
    else if (raw === ',' || raw === '{' || raw === '[') {
      add('mark')
      if (inline) continue
      yield line
      if (raw !== ',') parents.push(key)
      key = ''
      line = fresh()
    } else if (raw === '}' || raw === ']') {
      if (!inline) {
        if (line.tokens.length > 0) yield line
        parents.pop()
        line = fresh()
      }
      add('mark')
    } else if (!raw.startsWith('"')) add('literal')
    else if (matchAt(/\s*:/y, text, end)) {
      add('key')
      if (inline) continue
      key = scanner.getTokenValue()
      if (!embedded && parents.length < 8) line.path = [...parents.filter(Boolean), key].join('.')
    } else if (/^\s*[{[]/.test(scanner.getTokenValue()) && !inline && isJson(scanner.getTokenValue())) {
      add('mark', '"')
      add('tag', 'JSON in a string, unescaped')
      yield line
      yield* jsonLines(scanner.getTokenValue(), line.depth + 1, true)
      line = fresh()
      add('mark', '"')
    } else add('string')
  }
  yield line
}

function matchAt(pattern: RegExp, text: string, index: number) {
  pattern.lastIndex = index
  return pattern.exec(text)?.[0]
}

/** The length of the short, flat object or array at `start`, or 0. */
function shortLength(text: string, start: number): number {
  const flat = /^[{[](?:"[^"\\{[]*"|[^"{}[\]])*[}\]]/.exec(text.slice(start, start + SHORT))
  return flat?.[0].length ?? 0
}
