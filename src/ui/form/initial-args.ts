import { type Draft, type DraftObject, printDraft, toDraft, RawInput } from './draft.ts'
import { MAX_ROWS } from './pick-control.ts'
import { type Shape, shapeOf } from './shape.ts'

/** A recursive schema may require itself, so objects deeper than this are left for the user to add. */
const MAX_DEPTH = 3

/** The text that a form starts from: required properties only, so that nothing optional is sent unasked. */
export function initialArgs(schema: unknown, { withDefaults = false } = {}): string {
  const shape = shapeOf(schema)
  if (shape.is !== 'object') return '{}'
  const defaulted = [...shape.properties()].filter(([, child]) => withDefaults && child.keywords.default != null)
  return printDraft(
    requiredOf({ ...shape, required: [...shape.required, ...defaulted.map(([name]) => name)] }, 0, MAX_ROWS),
  )
}

export function initialDraft(shape: Shape, depth = 0, room = MAX_ROWS): Draft {
  if (shape.keywords.default != null) return toDraft(shape.keywords.default)
  switch (shape.is) {
    case 'string':
      return ''
    case 'number':
    case 'integer':
      return new RawInput('number', '')
    case 'choice':
      // Never agree to something on the user's behalf.
      return shape.choices.some(({ value }) => value === false) ? false : toDraft(shape.choices[0]?.value)
    case 'array':
      return []
    case 'object':
      return requiredOf(shape, depth, room)
    case 'union': {
      const [first] = shape.variants.values()
      return first ? initialDraft(first, depth, room) : null
    }
    case 'any':
      return new RawInput('json', '')
  }
}

/** Nested objects share `room` for their properties, and stay empty without it: a short schema can require millions. */
function requiredOf(shape: Shape & { is: 'object' }, depth: number, room: number): DraftObject {
  if (depth >= MAX_DEPTH || (depth > 0 && shape.required.length > room)) return new Map()
  const required = [...shape.properties()].filter(([name]) => shape.required.includes(name))
  const share = room / required.filter(([, { is }]) => is === 'object' || is === 'union').length
  return new Map(required.map(([name, child]) => [name, initialDraft(child, depth + 1, share)]))
}
