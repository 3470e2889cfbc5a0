import { useRef, useState, type SyntheticEvent } from 'react'
import { PROVIDERS, type Provider } from '../../host/live/providers.ts'
import { messageOf } from '../../host/failure.ts'
import { editLive, forgetLive, holdsKeyFor, modelsAt, presetOf, saveLive, useModels } from './store.ts'
import { Dialog } from '../../ui/Dialog.tsx'

const VERBATIM = { autoComplete: 'off', autoCapitalize: 'off', spellCheck: false }

export function LiveDialog() {
  const saved = useModels((models) => models.live)
  const [endpoint, setEndpoint] = useState(saved ?? presetOf('anthropic'))
  const [problem, setProblem] = useState<string>()
  // React would copy a controlled value into an attribute, where it could be read from the markup.
  const key = useRef<HTMLInputElement>(null)
  const blank = PROVIDERS[endpoint.provider].needsKey ? 'Needed' : 'Optional'

  const [listed, setListed] = useState<{ baseUrl: string; models?: string[] }>()
  const models = listed?.baseUrl === endpoint.baseUrl ? listed.models : undefined
  const listing = listed !== undefined && !listed.models

  function chooseProvider(provider: Provider) {
    // One provider's key must not be sent to another.
    if (key.current) key.current.value = ''
    setEndpoint(presetOf(provider))
    setProblem(undefined)
  }

  async function list() {
    const { baseUrl } = endpoint
    setListed({ baseUrl })
    setProblem(undefined)
    try {
      setListed({ baseUrl, models: await modelsAt(endpoint, key.current?.value ?? '') })
    } catch (error) {
      setListed(undefined)
      setProblem(messageOf(error))
    }
  }

  function save(event: SyntheticEvent) {
    event.preventDefault()
    try {
      saveLive(endpoint, key.current?.value ?? '')
    } catch (error) {
      setProblem(messageOf(error))
    }
  }

  return (
    <Dialog title="Live model" onClose={() => editLive(false)}>
      <form className="live-form stack" onSubmit={save}>
        <label>
          Provider
          <select value={endpoint.provider} onChange={({ target }) => chooseProvider(target.value as Provider)}>
            {Object.entries(PROVIDERS).map(([id, { label }]) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label>
          Base URL
          <input
            {...VERBATIM}
            inputMode="url"
            value={endpoint.baseUrl}
            onChange={({ target }) => setEndpoint({ ...endpoint, baseUrl: target.value })}
          />
        </label>
        <label>
          API key
          <input
            {...VERBATIM}
            ref={key}
            type="password"
            placeholder={holdsKeyFor(endpoint) ? 'Held in memory. Type to replace it' : blank}
          />
        </label>
        <label>
          Model name
          <input
            {...VERBATIM}
            value={endpoint.model}
            onChange={({ target }) => setEndpoint({ ...endpoint, model: target.value })}
          />
        </label>
        <div className="row">
          <button type="button" className="button" aria-disabled={listing} onClick={() => listing || void list()}>
            {listing ? 'Asking…' : 'List the models'}
          </button>
          {models && (
            <select
              aria-label="Listed models"
              value={models.includes(endpoint.model) ? endpoint.model : ''}
              onChange={({ target }) => setEndpoint({ ...endpoint, model: target.value })}
            >
              <option value="" disabled>
                Choose one that can call tools
              </option>
              {models.map((model) => (
                <option key={model}>{model}</option>
              ))}
            </select>
          )}
        </div>
        <p className="muted small">
          The key stays in this tab’s memory and goes only to the base URL, with your questions and the tools’ results.
          A reload forgets it, and so does saving another provider or base URL. The provider may charge for each turn.
        </p>
        {problem && (
          <p className="notice" data-tone="danger" role="alert">
            {problem}
          </p>
        )}
        <div className="row">
          <button className="button primary">Use this model</button>
          {saved && (
            <button type="button" className="button" onClick={forgetLive}>
              Forget the key and settings
            </button>
          )}
        </div>
      </form>
    </Dialog>
  )
}
