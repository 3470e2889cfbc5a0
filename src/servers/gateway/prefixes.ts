// A prefix says which server a name belongs to, so two servers may use the same name, and routing needs no table.
import type { CallToolResult, ContentBlock, Result } from '@modelcontextprotocol/server'
import type { NextCall } from '../results.ts'

/** Model APIs allow "_" in a name, and a URI's scheme may hold "+". A server's own name has neither. */
export const prefixed = (server: string, name: string) => `${server}_${name}`
export const prefixedUri = (server: string, uri: string) => `${server}+${uri}`

export function split(text: string, separator: '_' | '+') {
  const [server = '', ...rest] = text.split(separator)
  return { server, own: rest.join(separator) }
}

/** A result may point to resources and suggest calls. The caller can reach those only by their prefixed names. */
export function withPrefixes(server: string, result: Result): Result {
  const { content, contents, messages, structuredContent: data } = result as Pointing
  const withUri = <Item extends { uri: string }>(item: Item) => ({ ...item, uri: prefixedUri(server, item.uri) })
  const withNext = (holder: unknown) => {
    const { next } = Object(holder) as { next?: unknown }
    if (!Array.isArray(next) || !next.every(isCall)) return holder
    return { ...(holder as object), next: next.map((call) => ({ ...call, tool: prefixed(server, call.tool) })) }
  }
  const structuredContent = withNext(data)

  function withBlock(block: ContentBlock) {
    if (block.type === 'resource_link') return withUri(block)
    if (block.type === 'resource') return { ...block, resource: withUri(block.resource) }
    const repeatsData = block.type === 'text' && structuredContent !== data && block.text === JSON.stringify(data)
    return repeatsData ? { ...block, text: JSON.stringify(structuredContent) } : block
  }

  // Without the server's name, the SDK puts in the gateway's.
  const { 'io.modelcontextprotocol/serverInfo': _server, 'mcp-playground/error': error, ...meta } = result._meta ?? {}
  return {
    ...result,
    ...(data !== undefined && { structuredContent }),
    ...(Array.isArray(content) && { content: content.map(withBlock) }),
    ...(Array.isArray(contents) && { contents: contents.map(withUri) }),
    ...(Array.isArray(messages) && {
      messages: messages.map((each) => ({ ...each, content: withBlock(each.content) })),
    }),
    _meta: error ? { ...meta, 'mcp-playground/error': withNext(error) } : meta,
  }
}

type Pointing = Partial<CallToolResult> & { contents?: { uri: string }[]; messages?: { content: ContentBlock }[] }

const isCall = (call: unknown): call is NextCall => typeof Object(call).tool === 'string'
