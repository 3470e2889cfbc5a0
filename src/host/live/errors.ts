import { APICallError, type FinishReason } from 'ai'
import { PROVIDERS, type LiveSettings } from './providers.ts'

const DETAIL_LENGTH = 300

/** An error whose message can be shown to the user as it is. */
export class UserFacingError extends Error {}

const INTERRUPTED = 'The reply broke off before its end. Check the connection, then ask again.'

export const INCOMPLETE_REPLY: Partial<Record<FinishReason, string>> = {
  length: "The reply was cut off at the model's token limit, so it is not an answer. Ask for less at once.",
  'content-filter': "The provider's content filter stopped the reply, so it is not an answer.",
  error: INTERRUPTED,
}

export const OUTGREW_CONTEXT =
  "The conversation no longer fits in the model's context. Start a new one, or have the tools return less."

/** By llama.cpp's error type, or OpenAI's code. */
export const outgrewContext = (error: unknown) =>
  APICallError.isInstance(error) && /exceed_context_size_error|context_length_exceeded/.test(error.responseBody ?? '')

export const stalled = ({ provider }: LiveSettings, ms: number) =>
  new UserFacingError(
    `${PROVIDERS[provider].label} sent nothing for ${ms / 1000} s. Check the connection, then ask again.`,
  )

/** A browser does not tell a refusal by CORS from a host that is down, so the advice covers both. */
export function unreachable({ provider, baseUrl }: LiveSettings) {
  const page = typeof location === 'undefined' ? undefined : location.origin
  const opening = `Could not reach ${new URL(baseUrl).origin}.`
  if (provider === 'ollama')
    return page
      ? `${opening} Ollama must be running and must allow this page. Quit it, then start it with: OLLAMA_ORIGINS=${page} ollama serve`
      : `${opening} Start Ollama with: ollama serve`
  return `${opening} Check the address and the connection${page ? `, and that the endpoint allows requests from ${page} (CORS)` : ''}.`
}

/** Finds the message in an error body. Providers differ: Gemini wraps it in a list, and Ollama sends a bare string. */
function messageIn(body: unknown): string {
  if (typeof body === 'string') return body
  if (typeof body !== 'object' || body === null) return ''
  const { error, message, detail } = body as Record<string, unknown>
  return messageIn(Array.isArray(body) ? body[0] : (error ?? message ?? detail))
}

function parse(body = '') {
  try {
    return JSON.parse(body) as unknown
  } catch {
    return body.trimStart().startsWith('<') ? '' : body
  }
}

/** Masks the key before truncating the message, so that no part of the key is left. */
function quote(message: string, apiKey: string) {
  const forms = apiKey ? [apiKey, encodeURIComponent(apiKey)] : []
  const safe = forms.reduce((text, form) => text.replaceAll(form, '[key]'), message).trim()
  return safe ? ` It said: ${safe.slice(0, DETAIL_LENGTH)}` : ''
}

export function explainHttpError(
  {
    statusCode: status = 0,
    responseBody,
    responseHeaders,
  }: Pick<Partial<APICallError>, 'statusCode' | 'responseBody' | 'responseHeaders'>,
  settings: LiveSettings,
) {
  const { label } = PROVIDERS[settings.provider]
  const message = messageIn(parse(responseBody))
  const said = quote(message, settings.apiKey)
  // Gemini answers a wrong key with 400. Nothing is quoted here, as OpenAI echoes the key's first and last letters.
  if (status === 401 || (status === 400 && /api key/i.test(message)))
    return settings.apiKey
      ? `${label} did not accept the key. Check that it is whole, still active and for this provider.`
      : `${label} needs an API key.`
  if (status === 402) return `${label} says that the account is out of credit.${said}`
  if (status === 403) return `${label} does not allow this request (403).${said}`
  if (status === 404) return `${label} has no such model, or the address is wrong (404).${said}`
  if (status === 429) {
    const seconds = Number(responseHeaders?.['retry-after'])
    return `The rate limit or quota at ${label} is used up (429). Ask again ${seconds > 0 ? `in ${seconds} s` : 'later'}.${said}`
  }
  if (status >= 500) return `${label} is overloaded or down (${status}). Ask again in a moment.${said}`
  return `${label} refused the request (${status}).${said}`
}

/** Turns any failure of a turn into a user-facing message that never contains the API key. */
export function explainError(error: unknown, settings: LiveSettings): string {
  const { label } = PROVIDERS[settings.provider]
  if (error instanceof UserFacingError) return error.message
  if (APICallError.isInstance(error) && (error.statusCode ?? 0) >= 400) return explainHttpError(error, settings)
  // An error that the provider sent inside the stream arrives as plain data.
  return error instanceof Error
    ? INTERRUPTED
    : `${label} failed in mid-reply.${quote(messageIn(error), settings.apiKey)}`
}
