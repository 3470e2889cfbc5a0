import { halves, SIGNATURE, THOUGHT, type Format } from './format.ts'

const blocksOf = (message) =>
  typeof message?.content === 'string' ? [{ type: 'text', text: message.content }] : (message?.content ?? [])
const ofType = (message, type) => blocksOf(message).filter((block) => block.type === type)
const STOP = { length: 'max_tokens', filter: 'refusal' }

/** The Messages API, with a model that signs a thought before its calls. */
export const anthropic: Format = {
  path: '/v1/messages',
  keyOf: (headers) => headers['x-api-key'],
  error: (message) => ({ type: 'error', error: { type: 'api_error', message } }),

  fault({ max_tokens, tools = [], messages }, headers) {
    if (!headers['anthropic-version']) return 'anthropic-version: header is required'
    if (headers.origin && headers['anthropic-dangerous-direct-browser-access'] !== 'true')
      return 'A request from a page needs the direct browser access header'
    if (!max_tokens) return 'max_tokens: field required'
    if (tools.some((tool) => tool.input_schema?.type !== 'object')) return 'input_schema must be of type object'
    if (messages[0]?.role !== 'user' || messages.at(-1).role !== 'user') return 'The user must speak first and last'
    for (const [at, message] of messages.entries()) {
      const [calls, results] = [ofType(message, 'tool_use'), ofType(messages[at + 1], 'tool_result')]
      const [first] = blocksOf(message)
      if (!first || ofType(message, 'text').some(({ text }) => !text.trim())) return 'Content must not be blank'
      if (String(calls.map(({ id }) => id)) !== String(results.map((result) => result.tool_use_id)))
        return 'Each tool_use needs a tool_result in the next message'
      if (calls.some(({ input }) => input?.constructor !== Object)) return 'tool_use.input must be an object'
      if (calls.length > 0 && (first.thinking !== THOUGHT || first.signature !== SIGNATURE))
        return 'A turn with calls must start with its thinking block, unchanged'
    }
  },

  read: ({ tools = [], messages }) => ({
    tools: tools.map(({ name, input_schema }) => ({ name, schema: input_schema })),
    results:
      ofType(messages.at(-1), 'text').length > 0
        ? []
        : ofType(messages.at(-1), 'tool_result').map(({ content }) => content),
  }),

  stream({ text, calls, finish, usage }) {
    const blocks = []
    if (calls.length > 0)
      blocks.push([
        { type: 'thinking', thinking: '' },
        ...halves(THOUGHT).map((thinking) => ({ type: 'thinking_delta', thinking })),
        { type: 'signature_delta', signature: SIGNATURE },
      ])
    if (text)
      blocks.push([{ type: 'text', text: '' }, ...halves(text).map((half) => ({ type: 'text_delta', text: half }))])
    for (const { id, name, json } of calls)
      blocks.push([
        { type: 'tool_use', id, name, input: {} },
        ...halves(json).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
      ])
    const { input, cached, output } = usage ?? { input: 0, cached: 0, output: 0 }
    const counted = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: 0 }
    const stop_reason = STOP[finish] ?? (calls.length > 0 ? 'tool_use' : 'end_turn')
    return {
      body: [
        {
          type: 'message_start',
          message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'mock', content: [], usage: counted },
        },
        { type: 'ping' },
        ...blocks.flatMap(([content_block, ...deltas], index) => [
          { type: 'content_block_start', index, content_block },
          ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
          { type: 'content_block_stop', index },
        ]),
      ],
      end: [
        { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: output } },
        { type: 'message_stop' },
      ],
    }
  },
}
