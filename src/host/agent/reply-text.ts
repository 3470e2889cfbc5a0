import type { ContentBlock } from '@modelcontextprotocol/client'
import type { Reply } from '../request.ts'

const CHARACTERS_KEPT = 200_000

const leftOut = (what = 'binary data') => `[${what}: not passed to the model]`

function blockText(block: ContentBlock) {
  if (block.type === 'text') return block.text
  if (block.type === 'resource_link') return `[link: ${block.uri}]`
  if (block.type !== 'resource') return leftOut(block.mimeType)
  return 'text' in block.resource ? block.resource.text : leftOut(block.resource.mimeType)
}

function fullText(reply: Reply): string {
  switch (reply.is) {
    case 'tool':
      return reply.result.content.map(blockText).join('\n') || JSON.stringify(reply.result.structuredContent ?? '')
    case 'resource':
      return reply.result.contents.map((resource) => blockText({ type: 'resource', resource })).join('\n')
    case 'prompt':
      return reply.result.messages.map(({ content }) => blockText(content)).join('\n')
    case 'protocol-error':
      return `Protocol error ${reply.code}: ${reply.message}`
    case 'cancelled':
      return 'The user stopped this call.'
    default:
      return reply.message
  }
}

/** Turns a reply into the text that the model is given. */
export function replyText(reply: Reply) {
  const text = fullText(reply)
  return {
    text: text.length > CHARACTERS_KEPT ? `${text.slice(0, CHARACTERS_KEPT)}\n[The host cut the rest.]` : text,
    isError: reply.is === 'tool' ? reply.result.isError === true : !('result' in reply),
  }
}
