// The flags with which `eval` and `check` choose a live model.
import { messageOf } from '../host/failure.ts'
import { PROVIDERS, type LiveSettings, type Provider } from '../host/live/providers.ts'
import { checkEndpoint } from '../host/live/settings.ts'
import { UsageError, withUsageError } from './command.ts'

/** Providers' own variables are not read, so that a key already in the environment is never sent to the wrong URL. */
export const KEY_VARIABLE = 'MODEL_API_KEY'

const text = { type: 'string' } as const
export const MODEL_FLAGS = { provider: text, model: text, 'base-url': text }

export function refuseKeyFlag(args: string[]) {
  if (args.some((arg) => /^--(api-?)?key(=|$)/i.test(arg)))
    throw new UsageError(`Put the key in ${KEY_VARIABLE}. A flag would show it to every user of this computer.`)
}

export function readLive(typed: { provider?: string; model?: string; 'base-url'?: string }) {
  if (typed.provider === undefined) {
    if ((typed.model ?? typed['base-url']) !== undefined)
      throw new UsageError('--model and --base-url need --provider.')
    return undefined
  }
  const provider = typed.provider.trim().toLowerCase() as Provider
  const preset = Object.hasOwn(PROVIDERS, provider) ? PROVIDERS[provider] : PROVIDERS.custom
  const { model = '', 'base-url': baseUrl = preset.baseUrl } = typed
  if (provider === 'custom' && !(model && baseUrl))
    throw new UsageError('--provider custom needs --model and --base-url.')
  return withUsageError(
    () => checkEndpoint({ provider, model, baseUrl, apiKey: process.env[KEY_VARIABLE] ?? '' }),
    (message) => (/\bkey\b/.test(message) ? ` The key is read from ${KEY_VARIABLE}.` : ''),
  )
}

/** If no model is named, this throws a usage error with the provider's list. */
export async function loadLiveModel(settings: LiveSettings) {
  if (!settings.model) {
    const { listModels } = await import('../host/live/list-models.ts')
    const offer = await listModels(settings).then(
      (models) => `The provider lists: ${models.join(', ').replace(/\p{Cc}/gu, '')}`,
      messageOf,
    )
    throw new UsageError(`Name the model with --model. ${offer}`)
  }
  return (await import('../host/live/live-model.ts')).createLiveModel(settings)
}
