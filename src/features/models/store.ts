import { create } from 'zustand'
import { scriptedModel } from '../../evals/scripted/scripted-model.ts'
import type { Model } from '../../host/agent/model.ts'
import { PROVIDERS, type LiveSettings, type Provider } from '../../host/live/providers.ts'
import { checkSettings } from '../../host/live/settings.ts'
import { wire } from '../engines.ts'

export type ModelKind = Model['kind']
type Endpoint = Omit<LiveSettings, 'apiKey'>

interface Models {
  kind: ModelKind
  /** Absent until the settings have been saved once. */
  live?: Endpoint
  /** Whether the model in this tab has been set up since the page loaded. */
  tabReady: boolean
  /** The model whose dialog is open. */
  editing?: 'live' | 'tab'
}

export const useModels = create<Models>(() => ({ kind: 'scripted', tabReady: false }))

/** Kept out of the store, so that nothing which shows, saves or exports state can reach it. */
let apiKey = ''

export const presetOf = (provider: Provider): Endpoint => ({
  provider,
  baseUrl: PROVIDERS[provider].baseUrl,
  model: '',
})

export const editLive = (open = true) => useModels.setState({ editing: open ? 'live' : undefined })
export const editTab = (open = true) => useModels.setState({ editing: open ? 'tab' : undefined })

/** A real model is chosen only once it has been set up. */
export function chooseModel(kind: ModelKind) {
  const { live, tabReady } = useModels.getState()
  if (kind === 'live' && !live) editLive()
  else if (kind === 'tab' && !tabReady) editTab()
  else useModels.setState({ kind })
}

export const takeTabModel = () => useModels.setState({ kind: 'tab', tabReady: true, editing: undefined })
export const dropTabModel = () =>
  useModels.setState(({ kind }) => ({ kind: kind === 'tab' ? 'scripted' : kind, tabReady: false }))

/** A key is reused only for the provider and base URL that it was entered for. */
export function holdsKeyFor({ provider, baseUrl }: Endpoint) {
  const { live } = useModels.getState()
  return apiKey !== '' && live?.provider === provider && live.baseUrl === baseUrl.trim()
}

/** An empty key stands for the saved one, for the same endpoint only. */
const withKey = (endpoint: Endpoint, typedKey: string) => ({
  ...endpoint,
  apiKey: typedKey.trim() || (holdsKeyFor(endpoint) ? apiKey : ''),
})

function notDownloaded(): never {
  throw new Error('The code for this model could not be downloaded. Check the connection, then reload the page.')
}

/** Rejects with a user-facing error. */
export async function modelsAt(endpoint: Endpoint, typedKey: string) {
  const { listModels } = await import('../../host/live/list-models.ts').catch(notDownloaded)
  return listModels(withKey(endpoint, typedKey))
}

/** Throws a user-facing error if the settings are invalid. */
export function saveLive(endpoint: Endpoint, typedKey: string) {
  const { apiKey: checked, ...live } = checkSettings(withKey(endpoint, typedKey))
  apiKey = checked
  wire.secrets.addToken(apiKey)
  wire.secrets.addUrl(new URL(live.baseUrl))
  useModels.setState({ kind: 'live', live, editing: undefined })
}

export function forgetLive() {
  apiKey = ''
  useModels.setState({ kind: 'scripted', live: undefined, editing: undefined })
}

type LiveGuard = (baseUrl: string, run: { begun: boolean; leased: boolean }) => Promise<void>
let beforeSending: LiveGuard | undefined

/** The guard runs when a live model is taken, and again before each turn. It throws to keep anything from being sent. */
export const guardLiveModel = (guard: LiveGuard) => void (beforeSending = guard)

/**
 * The model for an unattended run. If "You" is chosen, this is the scripted model.
 * A `leased` run sees only the original data.
 */
export async function chosenModel({ leased = false } = {}): Promise<Model> {
  const { kind, live } = useModels.getState()
  if (kind === 'tab') return (await import('./tab-store.ts').catch(notDownloaded)).tabModel()
  if (kind !== 'live' || !live) return scriptedModel
  const settings = { ...live, apiKey }
  const { createLiveModel } = await import('../../host/live/live-model.ts').catch(notDownloaded)
  const model = createLiveModel(settings)
  await beforeSending?.(live.baseUrl, { begun: false, leased })
  return {
    ...model,
    async turn(...args) {
      await beforeSending?.(live.baseUrl, { begun: true, leased })
      return model.turn(...args)
    },
  }
}
