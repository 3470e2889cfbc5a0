import { isRecord, parseJson } from '../json.ts'
import { explainHttpError } from './errors.ts'
import { guardedFetch, keyHeaders } from './guarded-fetch.ts'
import { PROVIDERS, type LiveSettings } from './providers.ts'
import { checkEndpoint } from './settings.ts'

const TIMEOUT_MS = 15_000

/** Asks the provider which models it serves today. Rejects with a user-facing message. */
export async function listModels(typed: LiveSettings): Promise<string[]> {
  const settings = checkEndpoint(typed)
  const { label } = PROVIDERS[settings.provider]
  // Anthropic sends 20 unless it is asked for more.
  const url = `${settings.baseUrl}/models${settings.provider === 'anthropic' ? '?limit=1000' : ''}`
  const signal = AbortSignal.timeout(TIMEOUT_MS)
  try {
    const response = await guardedFetch(settings)(url, { headers: keyHeaders(settings), signal })
    const responseBody = await response.text()
    if (!response.ok) throw new Error(explainHttpError({ statusCode: response.status, responseBody }, settings))
    const body = parseJson(responseBody)
    const listed: unknown[] = isRecord(body) && Array.isArray(body.data) ? body.data : []
    // Gemini lists "models/NAME", and is called with NAME.
    const ids = listed.flatMap((model) =>
      isRecord(model) && typeof model.id === 'string' ? model.id.replace(/^models\//, '') : [],
    )
    if (ids.length === 0) throw new Error(`${label} lists no models at this address.`)
    return [...new Set(ids)].sort()
  } catch (error) {
    throw signal.aborted ? new Error(`${label} sent no list of models within ${TIMEOUT_MS / 1000} s.`) : error
  }
}
