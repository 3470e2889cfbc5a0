// When a conversation outgrows the context, Ollama drops the oldest messages and answers as if nothing had happened.
// Its OpenAI-compatible API can't turn that off, so these checks use its own API.
import { UserFacingError } from './errors.ts'
import { guardedFetch, keyHeaders } from './guarded-fetch.ts'
import type { LiveSettings } from './providers.ts'

interface ChatRequest {
  tools?: unknown
  messages: { tool_calls?: { function: { name: string; arguments: string } }[] }[]
}

const TOO_LONG =
  "The conversation no longer fits in Ollama's context, so the model would lose its oldest messages. " +
  'Quit Ollama, then start it with a larger one: OLLAMA_CONTEXT_LENGTH=32768 ollama serve'

export const isOllama = ({ provider, baseUrl }: LiveSettings) =>
  provider === 'ollama' || new URL(baseUrl).port === '11434'

const callOwnApi = (settings: LiveSettings, path: string, init: RequestInit) =>
  guardedFetch(settings)(`${settings.baseUrl.replace(/\/v1$/, '')}/api/${path}`, {
    ...init,
    headers: { ...keyHeaders(settings), 'content-type': 'application/json' },
  })

/** Asks for one token of the same request, with truncation off. Other failures are left for the real request to report. */
export async function checkPromptFits(settings: LiveSettings, request: string, signal?: AbortSignal | null) {
  const { tools, messages } = JSON.parse(request) as ChatRequest
  const body = JSON.stringify({
    model: settings.model,
    tools,
    messages: messages.map((message) => ({
      ...message,
      tool_calls: message.tool_calls?.map(({ function: call }) => ({
        function: { name: call.name, arguments: JSON.parse(call.arguments) as unknown },
      })),
    })),
    stream: false,
    truncate: false,
    shift: false,
    options: { num_predict: 1 },
  })
  const response = await callOwnApi(settings, 'chat', { method: 'POST', body, signal })
  const text = await response.text()
  if (!response.ok && /context[ _](length|size|window)/i.test(text)) throw new UserFacingError(TOO_LONG)
}

/** A prompt that fits may still be pushed out by a long reply. `tokens` counts both. */
export async function checkReplyFitted(settings: LiveSettings, tokens: number, signal: AbortSignal) {
  const response = await callOwnApi(settings, 'ps', { signal })
  const { models } = (await response.json().catch(() => ({}))) as {
    models?: { name: string; context_length?: number }[]
  }
  const loaded = models?.find(({ name }) => name === settings.model || name === `${settings.model}:latest`)
  if (loaded?.context_length && tokens > loaded.context_length) throw new UserFacingError(TOO_LONG)
}
