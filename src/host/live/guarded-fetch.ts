import { UserFacingError, unreachable } from './errors.ts'
import type { LiveSettings } from './providers.ts'

/** Anthropic refuses a request from a page without this. */
export const FROM_A_PAGE = { 'anthropic-dangerous-direct-browser-access': 'true' }

/** Every request to a provider goes through this, so that the key reaches only the address that was given. */
export const guardedFetch =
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
    if (response.type !== 'opaqueredirect' && (response.status < 300 || response.status >= 400)) return response
    await response.body?.cancel()
    throw new UserFacingError(
      'The address redirects. That was not followed, so that the key goes nowhere else. Use the final address.',
    )
  }

export function keyHeaders({ provider, apiKey }: LiveSettings): Record<string, string> {
  if (provider === 'anthropic') return { ...FROM_A_PAGE, 'anthropic-version': '2023-06-01', 'x-api-key': apiKey }
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {}
}
