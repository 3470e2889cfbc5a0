import { halves, SIGNATURE, type Format } from './format.ts'
import { holdsObject } from './openai.ts'

const INCOMPLETE = { length: 'max_output_tokens', filter: 'content_filter' }

/** OpenAI's Responses API, with a model that reasons, encrypted, before its calls. */
export const openaiResponses: Format = {
  path: '/v1/responses',
  keyOf: (headers) => headers.authorization?.replace(/^Bearer /, ''),
  error: (message) => ({
    type: 'error',
    sequence_number: 1,
    error: { message, type: 'server_error', param: null, code: 'server_error' },
  }),

  fault({ store, tools = [], input }) {
    if (store !== false) return 'This organisation does not allow stored responses'
    if (tools.some((tool) => !tool.parameters.properties)) return 'An object schema needs properties'
    if (tools.some((tool) => tool.strict !== false)) return 'A strict schema must require every property'
    const ofType = (type) => input.filter((item) => item.type === type)
    const ids = (type) => String(ofType(type).map((item) => item.call_id))
    if (ids('function_call') !== ids('function_call_output')) return 'Each function call needs an output'
    if (!ofType('function_call').every((call) => holdsObject(call.arguments))) return 'Invalid arguments'
    if (ids('function_call') && !ofType('reasoning').some((item) => item.encrypted_content === SIGNATURE))
      return 'A function call must come with its reasoning item'
  },

  read: ({ tools = [], input }) => ({
    tools: tools.map(({ name, parameters }) => ({ name, schema: parameters })),
    results: input
      .slice(input.findLastIndex(({ type }) => type !== 'function_call_output') + 1)
      .map(({ output }) => output),
  }),

  stream({ text, calls, finish, usage }) {
    const items = []
    if (calls.length > 0) items.push([{ type: 'reasoning', id: `rs_${calls[0].id}`, encrypted_content: SIGNATURE }])
    if (text)
      items.push([
        { type: 'message', id: 'msg_1' },
        ...halves(text).map((delta) => ({ type: 'response.output_text.delta', item_id: 'msg_1', delta })),
      ])
    for (const { id, name, json } of calls)
      items.push([{ type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: json, status: 'completed' }])
    return {
      body: [
        { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'mock' } },
        ...items.flatMap(([item, ...deltas], output_index) => [
          { type: 'response.output_item.added', output_index, item },
          ...deltas,
          { type: 'response.output_item.done', output_index, item },
        ]),
      ],
      end: [
        {
          type: finish ? 'response.incomplete' : 'response.completed',
          response: {
            incomplete_details: finish && { reason: INCOMPLETE[finish] },
            usage: usage && {
              input_tokens: usage.input,
              input_tokens_details: { cached_tokens: usage.cached },
              output_tokens: usage.output,
            },
          },
        },
      ],
    }
  },
}
