import { pastJsonLimits } from '../json-limits.ts'

/** Returns undefined if the text is not JSON, or is past the limits. `pastJsonLimits` tells the two apart. */
export function parseJson(text: string, maxLength?: number): unknown {
  if (pastJsonLimits(text, maxLength)) return undefined
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** As JSON in which the order of keys makes no difference. */
export const sortedJson = (value: unknown) =>
  JSON.stringify(value, (_, each: unknown) =>
    isRecord(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each,
  )
