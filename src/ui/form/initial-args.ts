import { type Draft, type DraftObject, printDraft, toDraft, RawInput } from './draft.ts'
import { type Shape, shapeOf } from './shape.ts'

/** A recursive schema may require itself, so objects deeper than this are left for the user to add. */
const MAX_DEPTH = 3

/** The text that a form starts from: required properties only, so that nothing optional is sent unasked. */
export function initialArgs(schema: unknown, { withDefaults = false } = {}): string {
  const shape = shapeOf(schema)
  if (shape.is !== 'object') return '{}'
  const defaulted = [...shape.properties()].filter(([, child]) => withDefaults && child.keywords.default != null)
  return printDraft(requiredOf({ ...shape, required: [...shape.required, ...defaulted.map(([name]) => name)] }, 0))
}

export function initialDraft(shape: Shape, depth = 0): Draft {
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
      return requiredOf(shape, depth)
    case 'any':
      return new RawInput('json', '')
  }
}

function requiredOf(shape: Shape & { is: 'object' }, depth: number): DraftObject {
  const required = depth < MAX_DEPTH ? [...shape.properties()].filter(([name]) => shape.required.includes(name)) : []
  return new Map(required.map(([name, child]) => [name, initialDraft(child, depth + 1)]))
}
