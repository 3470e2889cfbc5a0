import { pastJsonLimits } from '../../json-limits.ts'

export const MESSAGE_BYTES = 1_000_000
export const TOO_LARGE = `The message is larger than ${MESSAGE_BYTES / 1e6} MB.`

/** Why a server won't take this message, if it won't. */
export function refusalOf(text: string): string | undefined {
  if (text.length > MESSAGE_BYTES || new TextEncoder().encode(text).length > MESSAGE_BYTES) return TOO_LARGE
  const excess = pastJsonLimits(text)
  return excess && `The message is ${excess}.`
}
