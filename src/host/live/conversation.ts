import { jsonSchema, type AssistantContent, type AssistantModelMessage, type ModelMessage, type ToolSet } from 'ai'
import type { Message, ModelTool } from '../agent/model.ts'
import { isRecord } from '../json.ts'

export type Part = Exclude<AssistantContent, string>[number]

/** An assistant turn with signed reasoning, kept exactly as the provider sent it. */
export type SignedTurn = AssistantModelMessage & { content: Part[] }

/** The tools have no `execute`, so the AI SDK only reports each call, and our host makes it. */
export const toTools = (tools: ModelTool[], strict?: false): ToolSet =>
  Object.fromEntries(
    tools.map(({ name, description, inputSchema }) => [
      name,
      // MCP lets a schema go without `properties`, which OpenAI refuses. Gemini has no field called `$schema`.
      { description, strict, inputSchema: jsonSchema({ properties: {}, ...inputSchema, $schema: undefined }) },
    ]),
  )

const neverBlank = (text: string) => (text.trim() ? text : '(empty)')

function assistantTurn({ text, calls, providerData }: Extract<Message, { role: 'assistant' }>): SignedTurn {
  const turn = (providerData as SignedTurn | undefined) ?? {
    role: 'assistant',
    content: [
      { type: 'text', text },
      ...calls.map(({ id, name, args }): Part => ({ type: 'tool-call', toolCallId: id, toolName: name, input: args })),
    ],
  }
  // Providers reject blank text and malformed arguments, even when their own model wrote them.
  const content = turn.content
    .filter((part) => part.type !== 'text' || part.text.trim())
    .map((part) => (part.type === 'tool-call' && !isRecord(part.input) ? { ...part, input: {} } : part))
  return { ...turn, content }
}

export function toMessages(messages: Message[]): ModelMessage[] {
  const sent: ModelMessage[] = []
  for (const message of messages) {
    const last = sent.at(-1)
    if (message.role === 'user') {
      const text = neverBlank(message.text)
      // A stopped or failed turn leaves two user messages in a row. Join them, since some models require alternating
      // roles.
      if (last?.role === 'user') last.content = `${last.content as string}\n\n${text}`
      else sent.push({ role: 'user', content: text })
    } else if (message.role === 'tool') {
      sent.push({
        role: 'tool',
        content: message.results.map(({ call, text, isError }) => ({
          type: 'tool-result',
          toolCallId: call.id,
          toolName: call.name,
          output: { type: isError ? 'error-text' : 'text', value: neverBlank(text) },
        })),
      })
    } else if (message.text.trim() || message.calls.length > 0) sent.push(assistantTurn(message))
  }
  return sent
}
