import { parseJson as parseUnknown } from '../host/json.ts'

/** Whatever a server sent. A check may reach into it freely: if that throws, the task fails and says why. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Json = any

export const parseJson: (text: string) => Json = parseUnknown

/** Reads the result of a tool, a resource or a prompt, whether it holds structured content or JSON as text. */
export function readResult(result: Json): { text: string; data: Json } {
  const blocks = [result?.content, result?.contents, result?.messages].find(Array.isArray) ?? []
  const texts = blocks
    .map((block: Json) => block?.content ?? block)
    .map((block: Json) => block?.text ?? block?.resource?.text)
    .filter((text) => typeof text === 'string')
  return {
    text: texts.join('\n'),
    data: result?.structuredContent ?? texts.map((text) => parseJson(text)).find(Boolean),
  }
}
