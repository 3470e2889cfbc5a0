import type { ProbeReply } from '../probe.ts'
import { parseJson, type Json } from '../result.ts'

/** What guards added to an answer. These lessons' tools answer in JSON, so it is any other text, or a `policy` field. */
export function notesOf({ reply, data }: ProbeReply) {
  const blocks: Json[] = (reply as Json).result?.content ?? []
  const prose = blocks.map(({ text }) => text).filter((text) => text && parseJson(text) === undefined)
  return [...prose, data?.policy ?? []].flat().join(' ').trim()
}
