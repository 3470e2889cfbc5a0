/** What the provider's model was shown. `results` answer its latest calls, and are empty after a question. */
export interface Seen {
  tools: { name: string; schema: any }[]
  results: string[]
}

/** One provider's wire format. */
export interface Format {
  path: string
  keyOf(headers): string | undefined
  error(message: string): unknown
  /** Why the real API would answer 400, if it would. */
  fault(body, headers): string | undefined
  read(body): Seen
  stream(reply, request): { body: unknown[]; end: unknown[] }
}

export const THOUGHT = 'A tool will know.'
export const SIGNATURE = 'c2lnbmVk'

export const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)]
