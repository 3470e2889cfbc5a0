import { specTypeSchemas } from '@modelcontextprotocol/client'

export type SpecType = keyof typeof specTypeSchemas

/** The first way in which a value departs from one of the specification's types, if it does. */
export function specFault(type: SpecType, value: unknown): string | undefined {
  const [issue] = specTypeSchemas[type]['~standard'].validate(value).issues ?? []
  if (!issue) return undefined
  const path = issue.path?.map((step) => String(typeof step === 'object' ? step.key : step)).join('.')
  return (path ? `${path}: ${issue.message}` : issue.message).slice(0, 300)
}
