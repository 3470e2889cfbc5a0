import { streamText } from 'ai'
import { ConversationError, type Context, type Model, type Turn } from '../agent/model.ts'
import { toMessages, toTools } from './conversation.ts'
import { createEndpoint } from './endpoint.ts'
import { INCOMPLETE_REPLY, OUTGREW_CONTEXT, explainError, outgrewContext, UserFacingError, stalled } from './errors.ts'
import { checkReplyFitted, isOllama } from './ollama.ts'
import { createReasoningCollector } from './reasoning.ts'
import { PROVIDERS, type LiveSettings } from './providers.ts'
import { checkSettings } from './settings.ts'

type TurnOptions = Parameters<Model['turn']>[1]

/** Long, since a model may be loading or thinking before its first word. */
const IDLE_TIMEOUT_MS = 180_000

/** Throws a user-facing error if the settings are invalid. The API key is kept only in this closure. */
export function createLiveModel(typed: LiveSettings, idleTimeoutMs = IDLE_TIMEOUT_MS, maxOutputTokens?: number): Model {
  const settings = checkSettings(typed)
  const endpoint = createEndpoint(settings)

  async function streamTurn({ system, tools, messages }: Context, { signal, onText }: TurnOptions, onPart: () => void) {
    const reply = streamText({
      ...endpoint,
      maxOutputTokens: maxOutputTokens ?? endpoint.maxOutputTokens,
      system,
      // OpenAI would otherwise make every optional argument a required one.
      tools: toTools(tools, settings.provider === 'openai' ? false : undefined),
      messages: toMessages(messages),
      abortSignal: signal,
      // A retry would cost money and time that the transcript doesn't show.
      maxRetries: 0,
      includeRawChunks: true,
      // By default errors go to the console, along with any key that the provider echoed.
      onError: () => {},
    })
    const turn: Turn = { text: '', calls: [] }
    const reasoning = createReasoningCollector()
    for await (const part of reply.fullStream) {
      signal.throwIfAborted()
      onPart()
      if (part.type === 'error') throw part.error
      if (part.type === 'raw') reasoning.read(part.rawValue)
      if (part.type === 'text-delta') onText((turn.text += part.text))
      if (part.type === 'tool-call') turn.calls.push({ id: part.toolCallId, name: part.toolName, args: part.input })
    }

    const [reason, rawReason] = await Promise.all([reply.finishReason, reply.rawFinishReason])
    // A stream that closes without a finish reason was cut off.
    const cut = INCOMPLETE_REPLY[reason === 'other' && !rawReason ? 'error' : reason]
    if (cut) throw new (reason === 'length' ? ConversationError : UserFacingError)(cut)
    const { inputTokens: input, outputTokens: output = 0 } = await reply.usage
    if (input) turn.usage = { input, output }
    if (input && isOllama(settings)) await checkReplyFitted(settings, input + output, signal)
    return { ...turn, providerData: reasoning.finish((await reply.response).messages) }
  }

  return {
    kind: 'live',
    label: `${settings.model} (${PROVIDERS[settings.provider].label})`,
    async turn(context, { signal, onText }) {
      const abort = new AbortController()
      let timer: ReturnType<typeof setTimeout> | undefined
      function restartTimer() {
        clearTimeout(timer)
        timer = setTimeout(() => abort.abort(stalled(settings, idleTimeoutMs)), idleTimeoutMs)
      }
      restartTimer()
      try {
        return await streamTurn(context, { signal: AbortSignal.any([signal, abort.signal]), onText }, restartTimer)
      } catch (error) {
        signal.throwIfAborted()
        abort.signal.throwIfAborted()
        // A provider goes on writing, and charging, for as long as the connection is open.
        abort.abort()
        if (error instanceof ConversationError) throw error
        if (outgrewContext(error)) throw new ConversationError(OUTGREW_CONTEXT)
        // oxlint-disable-next-line preserve-caught-error -- the cause may hold the key
        throw new Error(explainError(error, settings))
      } finally {
        clearTimeout(timer)
      }
    },
  }
}
