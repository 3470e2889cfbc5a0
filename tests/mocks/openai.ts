import { halves, SIGNATURE, THOUGHT, type Format } from './format.ts'

const FINISH = { length: 'length', filter: 'content_filter' }
const chunk = (rest) => ({ id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'mock', ...rest })
const delta = (change, finish_reason = null) => chunk({ choices: [{ index: 0, delta: change, finish_reason }] })

export function holdsObject(json) {
  try {
    return JSON.parse(json)?.constructor === Object
  } catch {
    return false
  }
}

/** Chat Completions, as each provider speaks it. */
export const openai = (dialect: string): Format => ({
  path: '/v1/chat/completions',
  keyOf: (headers) => headers.authorization?.replace(/^Bearer /, ''),
  error: (message) => ({ error: { message, type: 'invalid_request_error', param: null, code: null } }),

  fault({ tools = [], messages }) {
    if (tools.some((tool) => !tool.function.parameters.properties)) return 'An object schema needs properties'
    let open = []
    for (const { role, content, tool_calls: calls = [], tool_call_id, reasoning_details } of messages) {
      if (role === 'tool') {
        if (!open.includes(tool_call_id)) return 'A tool message must answer a call'
        open = open.filter((id) => id !== tool_call_id)
        continue
      }
      if (open.length > 0) break
      open = calls.map(({ id }) => id)
      if (calls.length === 0) {
        if (!content) return 'Content must not be empty'
        continue
      }
      if (!calls.every((call) => holdsObject(call.function.arguments))) return 'Invalid tool call arguments'
      if (dialect === 'gemini' && calls[0].extra_content?.google?.thought_signature !== SIGNATURE)
        return 'Function call is missing a thought_signature'
      const [thought] = reasoning_details ?? []
      if (dialect === 'openrouter' && (thought?.text !== THOUGHT || thought.signature !== SIGNATURE))
        return 'reasoning_details must be sent back unchanged'
    }
    return open.length > 0 ? 'Each tool call needs a tool message' : undefined
  },

  read: ({ tools = [], messages }) => ({
    tools: tools.map((tool) => ({ name: tool.function.name, schema: tool.function.parameters })),
    results: messages.slice(messages.findLastIndex(({ role }) => role !== 'tool') + 1).map(({ content }) => content),
  }),

  stream({ text, calls, finish, usage }, request) {
    const thought = [...halves(THOUGHT).map((half) => ({ text: half })), { signature: SIGNATURE }].map((piece: any) =>
      delta({ reasoning: piece.text, reasoning_details: [{ type: 'reasoning.text', index: 0, ...piece }] }),
    )
    const inPieces = ({ id, name, json }, index) => [
      { index, id, type: 'function', function: { name, arguments: '' } },
      ...halves(json).map((half) => ({ index, function: { arguments: half } })),
    ]
    // Gemini sends each call whole and with no index, signs only the first, and finishes with "stop".
    const whole = ({ id, name, json }, index) => ({
      id,
      type: 'function',
      function: { name, arguments: json },
      ...(index === 0 && { extra_content: { google: { thought_signature: SIGNATURE } } }),
    })
    const counted = usage &&
      request.stream_options?.include_usage && {
        prompt_tokens: usage.input,
        prompt_tokens_details: { cached_tokens: usage.cached },
        completion_tokens: usage.output,
        total_tokens: usage.input + usage.output,
      }
    return {
      body: [
        delta({ role: 'assistant', content: '' }),
        ...(dialect === 'openrouter' && calls.length > 0 ? thought : []),
        ...(text ? halves(text).map((content) => delta({ content })) : []),
        ...calls.flatMap(dialect === 'gemini' ? whole : inPieces).map((call) => delta({ tool_calls: [call] })),
      ],
      end: [
        delta({}, FINISH[finish] ?? (calls.length > 0 && dialect !== 'gemini' ? 'tool_calls' : 'stop')),
        ...(counted ? [chunk({ choices: [], usage: counted })] : []),
        '[DONE]',
      ],
    }
  },
})
