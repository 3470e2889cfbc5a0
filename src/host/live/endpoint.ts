import { createAnthropic } from '@ai-sdk/anthropic'
import { createOpenAI } from '@ai-sdk/openai'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import type { streamText } from 'ai'
import { UserFacingError } from './errors.ts'
import { FROM_A_PAGE, guardedFetch } from './guarded-fetch.ts'
import { checkPromptFits, isOllama } from './ollama.ts'
import type { LiveSettings } from './providers.ts'

type Endpoint = Pick<Parameters<typeof streamText>[0], 'model' | 'maxOutputTokens' | 'providerOptions'>

const fetchStream =
  (settings: LiveSettings): typeof fetch =>
  async (url, init) => {
    if (isOllama(settings)) await checkPromptFits(settings, init?.body as string, init?.signal)
    const response = await guardedFetch(settings)(url, init)
    if (!response.ok || !/html|application\/json/.test(response.headers.get('content-type') ?? '')) return response
    await response.body?.cancel()
    throw new UserFacingError(
      "The address answered, but not with a model's stream. Check the address, and the Wi-Fi's sign-in page.",
    )
  }

export function createEndpoint(settings: LiveSettings): Endpoint {
  const { provider, baseUrl, model, apiKey } = settings
  const shared = { baseURL: baseUrl, apiKey, fetch: fetchStream(settings) }
  // Only Anthropic requires a token limit. The others disagree on the parameter's name, so they use their defaults.
  if (provider === 'anthropic')
    return { model: createAnthropic({ ...shared, headers: FROM_A_PAGE })(model), maxOutputTokens: 16_000 }
  // OpenAI's newer models take tools only through its Responses API, which stores conversations unless told not to.
  if (provider === 'openai')
    return { model: createOpenAI(shared).responses(model), providerOptions: { openai: { store: false } } }
  // The SDK stores thought signatures under the provider's name, but sends back only those stored under "google".
  return { model: createOpenAICompatible({ ...shared, name: 'google', includeUsage: true })(model) }
}
