// llama.cpp can parse tool calls itself, but then a grammar forces each call to fit its schema, which would hide the
// model's mistakes. So the model writes freely, and its calls are read here.
import type { Context, Message, ToolCall, Turn } from '../agent/model.ts'
import { isRecord, parseJson } from '../json.ts'

export const CONTEXT_TOKENS = 8192
export const REPLY_TOKENS = 512

/** Qwen's advice for Qwen3 with thinking off. */
const SETTINGS = {
  temperature: 0.7,
  top_p: 0.8,
  top_k: 20,
  min_p: 0,
  max_tokens: REPLY_TOKENS,
  chat_template_kwargs: { enable_thinking: false },
}

export const CALL_TAG = '<tool_call>'
const CALL = /<tool_call>(.*?)(?:<\/tool_call>|$)/gs

function toChat(message: Message): { role: string; content: string }[] {
  if (message.role === 'tool') return message.results.map(({ text }) => ({ role: 'tool', content: text }))
  // The model gets its own turns back exactly as it wrote them.
  return [{ role: message.role, content: message.role === 'user' ? message.text : (message.providerData as string) }]
}

export const toRequest = ({ system, tools, messages }: Context, seed: number) => ({
  ...SETTINGS,
  seed,
  messages: [{ role: 'system', content: system }, ...messages.flatMap(toChat)],
  tools: tools.map(({ name, description, inputSchema: parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  })),
})

export type ChatRequest = ReturnType<typeof toRequest>

/**
 * llama.cpp reads a marker of the chat template, such as `<|im_end|>` or `</tool_response>`, as a control token wherever
 * it stands, so a tool's result could end its turn and speak as the user. A zero-width space makes it ordinary text.
 */
export function withMarkersAsText(request: ChatRequest, template: string): ChatRequest {
  const escape = (text: string, isMarker: (tag: string) => boolean) =>
    text.replace(/<[^\s<>]+>/g, (tag) => (/^<[|｜]/.test(tag) || isMarker(tag) ? `<\u200b${tag.slice(1)}` : tag))
  const asText = (text: string) => escape(text, (tag) => template.includes(tag))
  return {
    ...request,
    tools: JSON.parse(asText(JSON.stringify(request.tools))),
    messages: request.messages.map(({ role, content }) => ({
      role,
      // The tags around the model's own calls are meant as markers.
      content: role === 'assistant' ? escape(content, () => false) : asText(content),
    })),
  }
}

/** Some models, such as Granite, are trained to write the arguments as Chat Completions does: as JSON in a string. */
function readArguments(written: unknown) {
  const parsed = typeof written === 'string' && parseJson(written)
  return isRecord(parsed) ? parsed : written
}

/** A block holds one call or a list of them. What can't be read is passed on as text, for the host to refuse. */
function readBlock(block: string): Omit<ToolCall, 'id'>[] {
  const parsed = parseJson(block)
  return (Array.isArray(parsed) && parsed.length > 0 ? parsed : [parsed]).map((call) =>
    isRecord(call) && typeof call.name === 'string'
      ? { name: call.name, args: readArguments(call.arguments) ?? block }
      : { name: /"name"\s*:\s*"([^"]+)"/.exec(block)?.[1] ?? '(no name)', args: block },
  )
}

/** `turn` is the turn's place in the conversation, which makes the calls' ids unique. */
export function readTurn(written: string, turn: number): Turn {
  const calls = [...written.matchAll(CALL)].flatMap(([, block]) => readBlock(block!.trim()))
  return {
    text: written.replace(CALL, '').trim(),
    calls: calls.map((call, at) => ({ id: `call_${turn}_${at}`, ...call })),
    providerData: written,
  }
}
