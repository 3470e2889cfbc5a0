import type { JSONValue, ModelMessage } from 'ai'
import type { SignedTurn, Part } from './conversation.ts'

type Detail = Record<string, JSONValue> & { type: string; text?: string; signature?: string }
interface Chunk {
  choices?: { delta?: { reasoning_content?: string; reasoning_details?: Detail[] } }[]
}

/** Collects the reasoning and signatures that must be sent back with a turn, each in the field that it came in. */
export function createReasoningCollector() {
  const fields: { reasoning_content?: string; reasoning_details?: Detail[] } = {}

  // OpenRouter streams a signed thought in pieces, and checks the signature against the whole.
  function addDetail(piece: Detail) {
    const details = (fields.reasoning_details ??= [])
    const last = details.at(-1)
    if (piece.type === 'reasoning.text' && last?.type === piece.type && !last.signature)
      Object.assign(last, piece, { text: (last.text ?? '') + (piece.text ?? '') })
    else details.push({ ...piece })
  }

  return {
    read(chunk: unknown) {
      const delta = (chunk as Chunk | undefined)?.choices?.[0]?.delta
      if (delta?.reasoning_content)
        fields.reasoning_content = (fields.reasoning_content ?? '') + delta.reasoning_content
      delta?.reasoning_details?.forEach(addDetail)
    },

    finish([reply]: ModelMessage[]): SignedTurn | undefined {
      if (reply?.role !== 'assistant' || typeof reply.content === 'string') return undefined
      const isSigned = (part: Part) => 'providerOptions' in part && part.providerOptions !== undefined
      const content = reply.content.filter((part) => part.type !== 'reasoning' || isSigned(part))
      if (Object.keys(fields).length === 0 && !content.some(isSigned)) return undefined
      return { role: 'assistant', content, providerOptions: { openaiCompatible: fields } }
    },
  }
}
