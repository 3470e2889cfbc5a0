import { isInputRequiredResult, isSpecType } from '@modelcontextprotocol/server'

/** The list that each kind of handler must return, and an example of the whole result. */
const RESULTS = {
  tool: { list: 'content', example: "{ content: [{ type: 'text', text }] }" },
  resource: { list: 'contents', example: '{ contents: [{ uri: uri.href, text }] }' },
  prompt: { list: 'messages', example: "{ messages: [{ role: 'user', content: { type: 'text', text } }] }" },
}
export type HandlerKind = keyof typeof RESULTS

const STRINGIFY = 'JSON.stringify turns data into text.'

/**
 * Says what is wrong with a handler's result, if anything. The SDK answers such a result with a schema error, or with
 * an empty success. That answer still goes out, as it would from a downloaded project.
 */
export function explainWrongResult(kind: HandlerKind, result: unknown): string | undefined {
  const { list, example } = RESULTS[kind]
  const fix = `It must return ${example}.`
  if (result == null) return `returned nothing. Is a return missing? ${fix}`
  if (typeof result !== 'object') return `returned a bare ${typeof result}. ${fix}`
  if (Array.isArray(result)) return `returned a bare array. ${fix} ${STRINGIFY}`
  if (isInputRequiredResult(result) || 'task' in result) return undefined

  const items: unknown = Reflect.get(result, list)
  if (items === undefined && kind === 'tool' && 'structuredContent' in result) return undefined
  if (items === undefined)
    return `returned an object without "${list}", so a model sees none of it. ${fix} ${STRINGIFY}`
  if (!Array.isArray(items)) return `returned "${list}" that is not an array. ${fix}`
  if (kind !== 'tool') return undefined

  const at = items.findIndex((item) => !isSpecType.ContentBlock(item))
  if (at < 0) return undefined
  const { type, text } = Object(items[at]) as { type?: unknown; text?: unknown }
  return type === 'text' && typeof text !== 'string'
    ? `returned content[${at}].text that is not a string (it is: ${typeof text}). ${STRINGIFY}`
    : `returned content[${at}] that is not a content block. ${fix}`
}
