import { quoteLongNumbers } from './exact-numbers.ts'
import { hasSessions, type Exchange } from './exchange.ts'
import { isRecord, parseJson } from './json.ts'
import type { Failure, McpRequest, Reply } from './request.ts'
import { specFault, type SpecType } from './spec-check.ts'
import type { Ending } from './tracked-request.ts'

type Result = Record<string, unknown>
type Answer = { is: 'result'; result: Result; exchange: Exchange }

const MAX_WARNINGS = 10

function errorIn(message: unknown) {
  const error = isRecord(message) && message.error
  if (!isRecord(error) || typeof error.code !== 'number' || typeof error.message !== 'string') return undefined
  return { code: error.code, message: error.message, data: error.data }
}

/** The value of a frame, with each number that JavaScript would round as a string of its digits. */
function withEveryDigit(text: string, parsed: unknown) {
  const quoted = quoteLongNumbers(text)
  return (quoted && parseJson(quoted)) || parsed
}

/** The result that came for a request, or the reason why there is none. */
export function readAnswer({
  exchange,
  response,
  thrown = 'No reply has the id of this request.',
}: Ending): Answer | Failure {
  if (!exchange) return { is: 'failed', message: `The client did not send the request. ${thrown}` }
  const { status, http, problem, response: frame } = exchange
  if (status === 'http-error' && http?.status) {
    const error = errorIn(parseJson(http.body ?? ''))
    const message = problem ?? error?.message ?? (http.body || 'The response has no body.')
    return { is: 'http-error', status: http.status, ...error, message }
  }
  if (!frame) return { is: 'failed', message: problem ?? thrown, received: http?.body || undefined }

  const error = errorIn(withEveryDigit(frame.text, response))
  if (error) return { is: 'protocol-error', ...error }
  if (status === 'input-required')
    return { is: 'failed', message: `The server asked for input that it did not get. ${thrown}`, received: frame.text }
  if (isRecord(response) && isRecord(response.result)) return { is: 'result', result: response.result, exchange }
  const message = 'The server’s reply has neither a result that is an object, nor an error with a code and a message.'
  return { is: 'failed', message, received: frame.text }
}

/** One line on a failure, for where there is no room for a view of it. */
export function describeFailure(failure: Failure) {
  if (failure.is === 'cancelled') return 'The request was stopped.'
  const message = failure.message.slice(0, 300)
  if (failure.is === 'failed') return failure.message
  return `The server answered ${failure.is === 'http-error' ? `HTTP ${failure.status}` : `error ${failure.code}`}: ${message}`
}

/** For each kind of request: the field of its result that holds a list, and the types that the items may have. */
const ITEMS: Record<McpRequest['kind'], { field: string; typeOf: (item: Result) => SpecType }> = {
  tool: { field: 'content', typeOf: ({ type }) => BLOCKS.get(type) ?? 'ContentBlock' },
  resource: { field: 'contents', typeOf: (item) => ('blob' in item ? 'BlobResourceContents' : 'TextResourceContents') },
  prompt: { field: 'messages', typeOf: () => 'PromptMessage' },
}

// Checking a block as the type that it claims names the field at fault, which checking it against the union does not.
const BLOCKS = new Map<unknown, SpecType>([
  ['text', 'TextContent'],
  ['image', 'ImageContent'],
  ['audio', 'AudioContent'],
  ['resource', 'EmbeddedResource'],
  ['resource_link', 'ResourceLink'],
])

/** Reads a reply from the wire. A malformed part of a result gets a warning, and the rest is kept. */
export function readReply(kind: McpRequest['kind'], ending: Ending, check: (result: Result) => string[]): Reply {
  const answer = readAnswer(ending)
  if (answer.is !== 'result') return answer
  const { result, exchange } = answer
  const frame = exchange.response?.text ?? ''
  const warnings = [...envelopeFaults(ending.response, exchange, result), ...check(result)]

  const { field, typeOf } = ITEMS[kind]
  const sent = result[field]
  if (!Array.isArray(sent)) warnings.push(`The server’s result lacks the list “${field}”.`)
  const items = (Array.isArray(sent) ? sent : []).filter((item: unknown, index) => {
    const fault = isRecord(item) ? specFault(typeOf(item), item) : 'not an object'
    if (fault && warnings.length < MAX_WARNINGS)
      warnings.push(`The server’s ${field}[${index}] is malformed (${fault}), so it shows only in the raw reply.`)
    return !fault
  })

  const exact = withEveryDigit(frame, ending.response) as { result: Result }
  const usable = { ...exact.result, [field]: items, ...(result.isError ? { isError: true } : {}) }
  return { is: kind, result: usable, frame, warnings } as Reply
}

function envelopeFaults(response: unknown, { revision, http }: Exchange, { resultType }: Result) {
  const type = http?.responseHeaders?.['content-type'] ?? ''
  return [
    isRecord(response) && response.jsonrpc !== '2.0' && 'The server’s reply lacks "jsonrpc": "2.0".',
    !hasSessions(revision) &&
      resultType !== 'complete' &&
      `The server’s result lacks "resultType": "complete", which ${revision} requires.`,
    http &&
      !/^(application\/json|text\/event-stream)/i.test(type) &&
      'The server’s Content-Type is neither application/json nor text/event-stream.',
  ].filter((fault) => typeof fault === 'string')
}
