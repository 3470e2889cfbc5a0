import type { Exchange } from '../../host/exchange.ts'
import { OAUTH_STEPS } from '../../host/oauth/steps.ts'

const METHODS = new Map(
  Object.entries({
    'server/discover': 'The client asks which revisions and features the server has. It opens no session.',
    initialize: 'The 2025 handshake: the two sides agree on a revision and say what each can do.',
    'notifications/initialized': 'The client ends the handshake, and the session is open.',
    ping: 'One side checks that the other still answers. The 2026 revision has no ping.',
    'tools/list': 'The client asks for the tools. This reply is all that a model will know about them.',
    'tools/call': 'The client has the server run one tool.',
    'resources/list': 'The client asks which documents the server offers as context.',
    'resources/templates/list': 'The client asks for the resource addresses that have blanks to fill in.',
    'resources/read': 'The client fetches one resource by its address. The host decides whether a model sees it.',
    'resources/subscribe': 'The client asks to be told when one resource changes. 2026 uses subscriptions/listen.',
    'resources/unsubscribe': 'The client no longer wants news of this resource. Gone in 2026.',
    'prompts/list': 'The client asks for the message templates that a user can pick from.',
    'prompts/get': 'The client fetches one prompt, filled in with its arguments.',
    'completion/complete': 'The client asks for values that would finish a half-typed argument.',
    'subscriptions/listen': 'The client opens a lasting stream for the kinds of change that it names.',
    'elicitation/create':
      'The roles turn round: the server sends a request, to ask the user a question. In 2026 it replies input_required instead.',
    'sampling/createMessage': 'The server asks the host’s model to write something. Deprecated in 2026.',
    'roots/list': 'The server asks which folders it should work in. Deprecated in 2026.',
    'logging/setLevel':
      'The client sets the least severe log messages that it wants. In 2026 each request says so itself.',
    'tasks/get': 'The sender asks how a long-running request is getting on. In 2026, tasks are an extension.',
    'tasks/result': 'The sender collects the result of a long-running request. 2026 polls tasks/get instead.',
    'tasks/list': 'The sender asks for its long-running requests. Gone in 2026.',
    'tasks/update': 'The sender hands a long-running request the input that it waits for.',
    'tasks/cancel': 'The sender stops a long-running request.',
    'notifications/tasks/status': 'A long-running request has changed state.',
    'notifications/subscriptions/acknowledged': 'The server confirms which kinds of change it will report.',
    'notifications/cancelled': 'The sender gives up on one of its requests, so the work can stop.',
    'notifications/progress': 'A report on a request that is still running.',
    'notifications/message': 'A log line from the server. Deprecated in 2026.',
    'notifications/elicitation/complete':
      'The user has finished a step that took place outside the client. Gone in 2026.',
    'notifications/tools/list_changed': 'The server’s tools have changed, so the client should list them again.',
    'notifications/resources/list_changed':
      'The server’s resources have changed, so the client should list them again.',
    'notifications/prompts/list_changed': 'The server’s prompts have changed, so the client should list them again.',
    'notifications/resources/updated': 'A resource that the client watches has changed, and can be read again.',
    'notifications/roots/list_changed':
      'The client’s folders have changed, so the server should list them again. Gone in 2026.',
    GET: 'The client asks for an event stream on which the server can speak first. It carries no frame itself.',
    DELETE: 'The client ends its HTTP session. This request carries no frame.',
  }),
)

export function explainMethod({ kind, method, status, oauth }: Exchange): string {
  if (oauth) return (kind === 'http' ? 'OAuth, not JSON-RPC. ' : '') + OAUTH_STEPS[oauth].meaning
  // The status already explains this case, and space is short.
  if (status === 'input-required') return ''
  if (kind === 'stray') return 'This is not a request, a notification, or a reply to any open request.'
  return METHODS.get(method) ?? 'Not a method of the core protocol: an extension, or a slip. Names are case-sensitive.'
}
