/** A value as it was typed, which may be unfinished. A JavaScript number could hold neither `3.` nor 2^53 + 1. */
export class RawInput {
  constructor(
    readonly as: 'number' | 'json',
    readonly text: string,
  ) {}
}

/** Arguments being edited. Objects are Maps, which keep their order and treat `__proto__` as any other key. */
export type Draft = string | boolean | null | RawInput | Draft[] | DraftObject
export type DraftObject = Map<string, Draft>

export function isLeftOut(draft: Draft | undefined): boolean {
  return draft === undefined || (draft instanceof RawInput && draft.text.trim() === '')
}

export function toDraft(value: unknown): Draft {
  if (typeof value === 'string' || typeof value === 'boolean') return value
  if (typeof value === 'number') return new RawInput('number', String(value))
  if (Array.isArray(value)) return value.map(toDraft)
  if (typeof value !== 'object' || value === null) return null
  return new Map(Object.entries(value).map(([key, child]) => [key, toDraft(child)]))
}

export function printDraft(draft: Draft, indent = ''): string {
  const inner = `${indent}  `
  const block = (open: string, lines: string[], close: string) =>
    lines.length ? `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}` : open + close

  if (draft instanceof RawInput) return draft.as === 'number' ? spellAsJson(draft.text) : draft.text
  if (Array.isArray(draft)) {
    const items = draft.filter((item) => !isLeftOut(item)).map((item) => printDraft(item, inner))
    return block('[', items, ']')
  }
  if (draft instanceof Map) {
    const entries = [...draft].filter(([, child]) => !isLeftOut(child))
    const lines = entries.map(([key, child]) => `${JSON.stringify(key)}: ${printDraft(child, inner)}`)
    return block('{', lines, '}')
  }
  return JSON.stringify(draft)
}

/** People write +3, 007 and .5, and JSON allows none of them. */
function spellAsJson(number: string): string {
  return number
    .trim()
    .replace(/^\+(?=[\d.])/, '')
    .replace(/^(-?)0+(?=\d)/, '$1')
    .replace(/^(-?)\.(?=\d)/, '$10.')
}
