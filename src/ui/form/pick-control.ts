import { type Draft, printDraft, RawInput } from './draft.ts'
import type { Choice, Shape } from './shape.ts'

/** Past this, a row for each item is slower to use than the JSON. */
export const MAX_ROWS = 100

export type Control =
  | { is: 'text' | 'sql' | 'number' | 'json' | 'misfit' }
  | { is: 'choice' | 'choices'; choices: Choice[] }
  | { is: 'list'; item: Shape }
  | { is: 'object'; shape: Shape & { is: 'object' } }

/** Picks a control from the schema and the value. A value of the wrong type is a `misfit`, and is shown as JSON. */
export function pickControl(shape: Shape, value: Draft | undefined): Control {
  if (shape.is === 'any' || shape.is === 'union') return { is: 'json' }
  if (value instanceof RawInput && value.as === 'json') return { is: 'json' }
  const empty = value === undefined || (value === null && shape.nullable)

  switch (shape.is) {
    case 'choice':
      return { is: 'choice', choices: shape.choices }
    case 'string':
      if (!empty && typeof value !== 'string') return { is: 'misfit' }
      return { is: shape.keywords.contentMediaType === 'application/sql' && value !== null ? 'sql' : 'text' }
    case 'number':
    case 'integer':
      return { is: empty || value instanceof RawInput || typeof value === 'string' ? 'number' : 'misfit' }
    case 'object':
      if (!empty && !(value instanceof Map)) return { is: 'misfit' }
      return value instanceof Map && value.size > MAX_ROWS ? { is: 'json' } : { is: 'object', shape }
    case 'array':
      if (!empty && !Array.isArray(value)) return { is: 'misfit' }
      return pickListControl(shape.item(), Array.isArray(value) ? value : [])
  }
}

function pickListControl(item: Shape, items: Draft[]): Control {
  if (items.length > MAX_ROWS) return { is: 'json' }
  if (item.is !== 'choice' || item.choices.some(({ value }) => typeof value === 'boolean')) return { is: 'list', item }
  // Check boxes can't show a duplicate, or a value that is not among the choices.
  const picked = new Set(items.map((one) => printDraft(one)))
  const shown = item.choices.filter(({ json }) => picked.has(json))
  return shown.length === items.length ? { is: 'choices', choices: item.choices } : { is: 'list', item }
}

/** The kind of a union to show: the one that the user picked, while it can hold the value, or else the best fit. */
export function pickKind(variants: Map<string, Shape>, value: Draft | undefined, picked = ''): string {
  function holds(shape: Shape) {
    if (value === undefined) return true
    if (shape.is === 'choice') return shape.choices.some(({ json }) => json === printDraft(value))
    return pickControl(shape, value).is !== 'misfit'
  }
  const kinds = [...variants].filter(([, shape]) => holds(shape)).map(([kind]) => kind)
  if (kinds.includes(picked)) return picked
  // A JSON box holds anything, and a number's box holds text too.
  const loose = typeof value === 'string' ? ['any', 'number', 'integer'] : ['any']
  return kinds.find((kind) => !loose.includes(variants.get(kind)!.is)) ?? kinds[0] ?? [...variants.keys()][0]!
}

/** Whether the form would pass MAX_ROWS with every group open. Counting stops there. */
export function isCrowded(root: Shape, draft: Draft): boolean {
  let rows = 0
  function overflows(given: Shape, value: Draft | undefined): boolean {
    const shape = given.is === 'union' ? given.variants.get(pickKind(given.variants, value))! : given
    if (++rows > MAX_ROWS) return true
    if (shape.is === 'array' && Array.isArray(value)) return value.some((item) => overflows(shape.item(), item))
    if (shape.is !== 'object' || !(value instanceof Map)) return false
    const known = shape.properties()
    rows += [...value.keys()].filter((name) => !known.has(name)).length
    return rows > MAX_ROWS || [...known].some(([name, child]) => overflows(child, value.get(name)))
  }
  return overflows(root, draft)
}
