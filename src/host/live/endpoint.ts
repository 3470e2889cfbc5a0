import { createAnthropic } from '@ai-sdk/anthropic'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import type { LanguageModel } from 'ai'
import { UserFacingError, unreachable } from './errors.ts'
import type { LiveSettings } from './providers.ts'

const guardedFetch =
  (settings: LiveSettings): typeof fetch =>
  async (url, init) => {
    const headers = new Headers(init?.headers)
    // The SDK sets this. Firefox and Safari then name it in the preflight, which not every provider allows.
    headers.delete('user-agent')
    // A redirect would carry `x-api-key` to wherever it points.
    const response = await fetch(url, { ...init, headers, redirect: 'manual', credentials: 'omit' }).catch(() => {
      init?.signal?.throwIfAborted()
      throw new UserFacingError(unreachable(settings))
    })
    const redirects = response.type === 'opaqueredirect' || (response.status >= 300 && response.status < 400)
    const isDocument = response.ok && /html|application\/json/.test(response.headers.get('content-type') ?? '')
    if (!redirects && !isDocument) return response
    await response.body?.cancel()
    throw new UserFacingError(
      redirects
        ? 'The address redirects. That was not followed, so that the key goes nowhere else. Use the final address.'
        : "The address answered, but not with a model's stream. Check the address, and the Wi-Fi's sign-in page.",
    )
  }

export function createEndpoint(settings: LiveSettings): { model: LanguageModel; maxOutputTokens?: number } {
  const { provider, baseUrl, model, apiKey } = settings
  const shared = { baseURL: baseUrl, apiKey, fetch: guardedFetch(settings) }
  if (provider === 'anthropic') {
    const headers = { 'anthropic-dangerous-direct-browser-access': 'true' }
    // Only Anthropic requires a token limit. The others disagree on the parameter's name, so they use their defaults.
    return { model: createAnthropic({ ...shared, headers })(model), maxOutputTokens: 16_000 }
  }
  // The SDK stores thought signatures under the provider's name, but sends back only those stored under "google".
  return { model: createOpenAICompatible({ ...shared, name: 'google', includeUsage: true })(model) }
}
